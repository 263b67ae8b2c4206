import { execFileSync } from "node:child_process";
import { setTimeout as pause } from "node:timers/promises";
import { figuresOfWeekBefore } from "../../src/reports/digest/build.js";
import { getStore } from "../../src/stores/store.js";
import { startServer } from "../../test/support/command.js";
import { medianMilliseconds } from "./measure.js";
import { seedCafe } from "./seed.js";
import { type Env, type Mode, withApp, withStorage } from "./storage.js";

const CUSTOMERS = 5000;

/** Long enough for start-up's garbage to be collected and for ticks to have run. */
const IDLE_MS = 45_000;

async function startAndIdle(env: Env): Promise<{ seconds: number; idleMegabytes: number }> {
  const start = performance.now();
  const { child, stop } = await startServer(env);
  const seconds = (performance.now() - start) / 1000;
  await pause(IDLE_MS);
  const kilobytes = Number(execFileSync("ps", ["-o", "rss=", "-p", `${child.pid}`], { encoding: "utf8" }));
  await stop("SIGTERM");
  return { seconds, idleMegabytes: kilobytes / 1024 };
}

/** `regulars serve` until it is ready, its memory when idle, and the making of a digest. */
export function startUp(mode: Mode): Promise<object> {
  return withStorage(mode, async (env) => {
    const firstStart = await startAndIdle(env);
    const digestMs = await withApp(env, async (app) => {
      const store = await getStore(app, (await seedCafe(app, CUSTOMERS)).id);
      return medianMilliseconds(5, () => figuresOfWeekBefore(app, store, store.dayAt(app.clock.now())));
    });
    return { firstStart, laterStart: await startAndIdle(env), digestMs };
  });
}
