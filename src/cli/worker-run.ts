import { fastify } from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import { runWorkers } from "../../workers/index.js";
import { Listener } from "../http/listener.js";
import { addMonitoringRoutes } from "../http/routes/monitoring.js";
import { checkRedis } from "../operations/monitoring/health.js";
import { openApp } from "../platform/app.js";
import { readConfig } from "../platform/config.js";
import { Refusal } from "../platform/errors.js";
import type { WorkerOptions } from "./serve.js";
import { stopSignal, untilStopped } from "./stopping.js";

export async function runWorker({ host, port }: WorkerOptions): Promise<void> {
  const stopped = stopSignal();
  const config = readConfig(process.env);
  if (config.storage.mode === "embedded") {
    throw new Refusal("Workers run alone only on PostgreSQL and Redis. Set DATABASE_URL and REDIS_URL, or use serve.");
  }
  const app = await openApp(config);
  const monitor = fastify().withTypeProvider<ZodTypeProvider>();
  const door = new Listener(monitor.routing);
  try {
    await checkRedis(app);
    addMonitoringRoutes(monitor, app, { adminToken: config.adminToken, needsQueues: true });
    await monitor.ready();
    const url = port === undefined ? null : await door.listen({ host, port });
    const stopWorkers = await runWorkers(app);
    console.log(`Regulars' workers are running${url ? `, with health and metrics at ${url}` : ""}.`);
    await untilStopped(app, stopped).finally(stopWorkers);
  } finally {
    await door.close().finally(app.close);
  }
}
