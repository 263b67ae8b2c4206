import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type App, openApp } from "../../src/platform/app.js";
import { type Clock, systemClock } from "../../src/platform/clock.js";
import { readConfig } from "../../src/platform/config.js";
import { startServers } from "../../test/support/servers.js";

export const MODES = ["embedded", "servers"] as const;
export type Mode = (typeof MODES)[number];
export type Env = Record<string, string>;

/** Runs `work` with the environment variables of an empty installation on disk. */
export async function withStorage<Result>(mode: Mode, work: (env: Env) => Promise<Result>): Promise<Result> {
  const servers = mode === "servers" ? await startServers() : null;
  const folder = mkdtempSync(join(tmpdir(), "regulars-bench-"));
  const urls: Env = servers ? { DATABASE_URL: servers.databaseUrl, REDIS_URL: servers.redisUrl } : {};
  return work({ ...urls, REGULARS_DATA: folder, LOG_LEVEL: "error" }).finally(async () => {
    await servers?.stop();
    rmSync(folder, { recursive: true });
  });
}

export async function withApp<Result>(
  env: Env,
  work: (app: App) => Promise<Result>,
  clock: Clock = systemClock,
): Promise<Result> {
  const app = await openApp(readConfig(env), clock);
  return work(app).finally(app.close);
}
