import { runWorkers } from "../workers/index.js";
import { Listener } from "./http/listener.js";
import { buildServer } from "./http/server.js";
import type { Regulars } from "./index.js";
import { checkRedis } from "./operations/monitoring/health.js";
import { type App, openApp } from "./platform/app.js";
import { type Config, dataFolderOf } from "./platform/config.js";
import { removeServerFile, writeServerFile } from "./platform/embedded/server-file.js";
import { Refusal } from "./platform/errors.js";
import { newToken } from "./platform/tokens.js";

export interface Service extends Regulars {
  app: App;
}

/** Starts the database, the API and the workers. What has started is stopped in the opposite order. */
export async function startService(config: Config, { workers }: { workers: boolean }): Promise<Service> {
  if (!workers && config.storage.mode === "embedded") {
    throw new Refusal("The embedded database needs its workers in the same process. Set DATABASE_URL and REDIS_URL.");
  }
  const app = await openApp(config);
  const stops = [app.close];
  const close = async (): Promise<void> => {
    await stops.pop()?.().finally(close);
  };
  try {
    await checkRedis(app);
    await app.keepKey();
    const adminToken = config.adminToken ?? newToken("admin");
    const api = await buildServer(app, adminToken);
    await api.ready();
    stops.push(() => api.close());
    if (workers) stops.push(await runWorkers(app));
    const listener = new Listener(api.routing);
    stops.push(() => listener.close());

    const folder = dataFolderOf(config.storage);
    if (folder) {
      // Commands get a port of their own, so that they work wherever the API itself is mounted.
      writeServerFile(folder, { url: await listener.listen({ host: "127.0.0.1", port: 0 }), adminToken });
      stops.push(async () => removeServerFile(folder));
    }
    return { app, adminToken, handle: listener.handle, listen: (address) => listener.listen(address), close };
  } catch (error) {
    await close();
    throw error;
  }
}
