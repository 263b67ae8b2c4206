import type { App } from "../platform/app.js";

/** Under the 30 seconds after which Kubernetes, and our Compose file, kill a process. */
const STOP_WITHIN_MS = 25_000;

/** Resolves when the process is asked to stop. */
export function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    // `on` and not `once`: under npm, one Ctrl-C arrives twice.
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => resolve());
  });
}

/** Waits for the time to stop, and from then on sees that stopping ends. All that was acknowledged is on disk. */
export async function untilStopped(app: App, stopped: Promise<void>): Promise<void> {
  const giveUp = (reason: string, err?: Error): never => {
    app.log.fatal({ err }, reason);
    process.exit(1);
  };
  const failure = await Promise.race([stopped, app.database.broken]);
  if (failure) giveUp("stopping at once", failure);
  app.log.info("stopping");
  setTimeout(() => giveUp("stopped with work under way; it is still due at the next start"), STOP_WITHIN_MS).unref();
}
