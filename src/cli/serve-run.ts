import { welcome } from "../http/welcome.js";
import { dataFolderOf, readConfig } from "../platform/config.js";
import { startService } from "../service/start.js";
import type { ServeOptions } from "./serve.js";
import { stopSignal, untilStopped } from "./stopping.js";

export async function runServer({ host, port, data, workers }: ServeOptions): Promise<void> {
  const stopped = stopSignal();
  const config = readConfig(process.env, data);
  const service = await startService(config, { workers });
  try {
    const url = await service.listen({ host, port });
    console.log(`Regulars is running at ${url}, with its data in ${dataFolderOf(config.storage) ?? "PostgreSQL"}.`);
    const shutShopNetwork = await welcome(service.app, { host, url, handle: service.handle });
    await untilStopped(service.app, stopped).finally(shutShopNetwork);
  } finally {
    await service.close();
  }
}
