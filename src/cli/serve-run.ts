import { runWorkers } from "../../workers/index.js";
import { buildServer } from "../http/server.js";
import { type App, openApp } from "../platform/app.js";
import { readConfig } from "../platform/config.js";
import { removeServerFile, writeServerFile } from "../platform/embedded/server-file.js";
import { Refusal } from "../platform/errors.js";
import { newToken } from "../platform/tokens.js";
import type { ServeOptions } from "./serve.js";

/** Resolves when the process is asked to stop. A second signal ends it at once, as usual. */
function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => resolve());
  });
}

/** Runs the workers until `stopped`, then lets the jobs under way finish. */
async function workUntil(app: App, stopped: Promise<void>, beforeStopping?: () => Promise<void>): Promise<void> {
  const stopWorkers = await runWorkers(app);
  const failure = await Promise.race([stopped, app.database.broken]);
  if (failure) {
    // Nothing can be finished without the database, and all that was acknowledged is on disk.
    app.log.fatal({ err: failure }, "stopping");
    process.exit(1);
  }
  await beforeStopping?.();
  await stopWorkers();
}

export async function runServer({ host, port, data }: ServeOptions): Promise<void> {
  const stopped = stopSignal();
  const config = readConfig(process.env, data);
  const folder = config.storage.mode === "embedded" ? config.storage.folder : null;
  const adminToken = config.adminToken ?? newToken("admin");
  const app = await openApp(config);
  try {
    const server = await buildServer(app, adminToken);
    const url = await server.listen({ host, port }).catch((error: NodeJS.ErrnoException) => {
      throw error.code === "EADDRINUSE" ? new Refusal(`Port ${port} is in use. Choose another with --port.`) : error;
    });
    if (folder) writeServerFile(folder, { url, adminToken });
    console.log(`Regulars is running at ${url}, with its data in ${folder ?? "PostgreSQL"}.`);
    await workUntil(app, stopped, async () => {
      if (folder) removeServerFile(folder);
      await server.close();
    });
  } finally {
    await app.close();
  }
}

export async function runWorker(): Promise<void> {
  const stopped = stopSignal();
  const config = readConfig(process.env);
  if (config.storage.mode === "embedded") {
    throw new Refusal("Workers run alone only on PostgreSQL and Redis. Set DATABASE_URL and REDIS_URL, or use serve.");
  }
  const app = await openApp(config);
  console.log("Regulars' workers are running.");
  await workUntil(app, stopped).finally(app.close);
}
