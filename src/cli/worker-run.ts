import { runWorkers } from "../../workers/index.js";
import { openApp } from "../platform/app.js";
import { readConfig } from "../platform/config.js";
import { Refusal } from "../platform/errors.js";
import { stopSignal, untilStopped } from "./stopping.js";

export async function runWorker(): Promise<void> {
  const stopped = stopSignal();
  const config = readConfig(process.env);
  if (config.storage.mode === "embedded") {
    throw new Refusal("Workers run alone only on PostgreSQL and Redis. Set DATABASE_URL and REDIS_URL, or use serve.");
  }
  const app = await openApp(config);
  const stopWorkers = await runWorkers(app);
  console.log("Regulars' workers are running.");
  await untilStopped(app, stopped);
  await stopWorkers().finally(app.close);
}
