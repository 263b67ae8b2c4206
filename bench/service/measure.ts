export function note(line: string): void {
  console.error(line);
}

export async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
}

export async function medianMilliseconds(runs: number, work: (run: number) => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) times.push(await millisecondsOf(() => work(run)));
  return quantile(times, 0.5);
}

/** Milliseconds since 1970, finely, and the same in every process. */
export function preciseNow(): number {
  return performance.timeOrigin + performance.now();
}
