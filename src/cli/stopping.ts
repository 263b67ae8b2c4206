import type { App } from "../platform/app.js";

/** Resolves when the process is asked to stop. A second signal ends it at once, as usual. */
export function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => resolve());
  });
}

export async function untilStopped(app: App, stopped: Promise<void>): Promise<void> {
  const failure = await Promise.race([stopped, app.database.broken]);
  if (failure) {
    // Nothing can be finished without the database, and all that was acknowledged is on disk.
    app.log.fatal({ err: failure }, "stopping");
    process.exit(1);
  }
}
