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
  await stopped;
  app.log.info("stopping");
  const giveUp = (): never => {
    app.log.fatal("stopped with work under way; it is still due at the next start");
    process.exit(1);
  };
  setTimeout(giveUp, STOP_WITHIN_MS).unref();
}
