import { fastify } from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import { runWorkers } from "../../../../workers/index.js";
import { Listener } from "../../../http/listener.js";
import { addMonitoringRoutes } from "../../../http/routes/monitoring.js";
import { shopNetworkOf } from "../../../http/shop-network.js";
import { checkRedis } from "../../../operations/monitoring/health.js";
import { type App, openApp } from "../../../platform/app.js";
import { dataFolderOf, readConfig } from "../../../platform/config.js";
import { Refusal } from "../../../platform/errors.js";
import { needsSetUp } from "../../../stores/staff/set-up.js";
import { issueLink } from "../../../stores/staff/sign-in-links.js";
import type { ServeOptions, WorkerOptions } from "./command.js";

/** Under the 30 seconds after which Kubernetes, and our Compose file, kill a process. */
const STOP_WITHIN_MS = 25_000;

/** Resolves when the process is asked to stop. */
function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    // `on` and not `once`: under npm, one Ctrl-C arrives twice.
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => resolve());
  });
}

/**
 * Waits for the signal to stop, then sets a deadline for stopping. Exiting at that deadline is safe, since all that was
 * acknowledged is already on disk.
 */
async function untilStopped(app: App, stopped: Promise<void>): Promise<void> {
  await stopped;
  app.log.info("stopping");
  const giveUp = (): never => {
    app.log.fatal("stopped with work under way; it is still due at the next start");
    process.exit(1);
  };
  setTimeout(giveUp, STOP_WITHIN_MS).unref();
}

/** Tells the owner how to get in, if nobody can sign in yet. */
async function printWayIn(app: App, url: string): Promise<void> {
  if (await needsSetUp(app)) {
    const link = (app.config.publicUrl ?? url) + (await issueLink(app, { purpose: "setup" }));
    console.log(
      `\nOpen this link to set up your shop, or to look at a demo first. Keep it to yourself.\n\n  ${link}\n`,
    );
  } else if ((await app.db.account.findFirst({ select: { id: true } })) === null) {
    console.log("Nobody can sign in yet. `regulars sign-in-link` prints a link that makes the owner's sign-in.");
  }
}

export async function runServer({ host, port, data, workers }: ServeOptions): Promise<void> {
  // Loaded here, since a worker alone needs neither the API nor the pages.
  const { startService } = await import("../../../service.js");
  const stopped = stopSignal();
  const config = readConfig(process.env, data);
  const service = await startService(config, { workers });
  try {
    const url = await service.listen({ host, port });
    console.log(`Regulars is running at ${url}, with its data in ${dataFolderOf(config.storage) ?? "PostgreSQL"}.`);
    await printWayIn(service.app, url);
    const shutShopNetwork = await shopNetworkOf(service.app).start({ host, url, handle: service.handle });
    await untilStopped(service.app, stopped).finally(shutShopNetwork);
  } finally {
    await service.close();
  }
}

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
    await app.keepKey();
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
