/** In seconds. CPU time covers every thread, the embedded database's among them. */
export interface Cost {
  wall: number;
  cpu: number;
}

/** What `work` takes, added to `before`. */
export async function costOf(work: () => Promise<unknown>, before: Cost = { wall: 0, cpu: 0 }): Promise<Cost> {
  const [start, usage] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(usage);
  return { wall: before.wall + (performance.now() - start) / 1000, cpu: before.cpu + (user + system) / 1e6 };
}
