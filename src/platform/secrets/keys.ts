// Where the key comes from. REGULARS_SECRET_KEY is never written down. Without it, a key is made and kept in the data
// folder. Processes on PostgreSQL may have no folder in common, so they pass that key to each other through Redis.
// Neither place ever drops a key, since a backup may need it.
import { randomBytes } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, sep } from "node:path";
import { MINUTE } from "../clock.js";
import type { Config } from "../config.js";
import { messageOf } from "../errors.js";
import type { Log } from "../log.js";
import { syncToDisk } from "../sync-to-disk.js";
import { idOfKey } from "./secrets.js";

const IN_REDIS = "regulars:secret-keys";
const REDIS_TIME_OUT_MS = 2000;

export interface Keys {
  /** The one that seals comes first. */
  all: string[];
  /** This process made it, so it must be saved before anything is sealed. */
  isNew: boolean;
}

/** Newest first. */
function readKeyFile({ keyFile }: Config, log: Log): string[] {
  try {
    return keyFile && existsSync(keyFile) ? (readFileSync(keyFile, "utf8").match(/\S{32,}/g) ?? []).reverse() : [];
  } catch (error) {
    log.warn({ err: error }, "could not read the secret key's file");
    return [];
  }
}

/** Gives the keys that Redis has after `how` was done with this one, the agreed one first; or none if it is away. */
async function exchange({ storage }: Config, key: string, how: "ask" | "propose" | "insist"): Promise<string[]> {
  if (storage.mode === "embedded") return [];
  const { Redis } = await import("ioredis");
  const redis = new Redis(storage.redisUrl, {
    retryStrategy: () => null,
    connectTimeout: REDIS_TIME_OUT_MS,
    commandTimeout: REDIS_TIME_OUT_MS,
  }).on("error", () => {});
  try {
    if (how === "propose") await redis.hsetnx(IN_REDIS, "agreed", key);
    if (how === "insist") await redis.hset(IN_REDIS, { agreed: key, [idOfKey(key)]: key });
    const { agreed, ...others } = await redis.hgetall(IN_REDIS);
    return agreed ? [agreed, ...Object.values(others)] : [];
  } catch {
    return [];
  } finally {
    redis.disconnect();
  }
}

export async function findKeys(config: Config, log: Log): Promise<Keys> {
  const given = config.secretKeys ?? [];
  const saved = readKeyFile(config, log);
  const made = randomBytes(32).toString("hex");
  const shared = await exchange(config, saved[0] ?? made, given.length > 0 ? "ask" : "propose");
  const found = [...new Set([...given, ...shared, ...saved])];
  const all = found.length > 0 ? found : [made];
  return { all, isNew: all[0] === made };
}

/** Puts the key that seals in the data folder, unless it was given. */
export function saveKey(config: Config, { all: [key] }: Keys, log: Log): void {
  const { keyFile, secretKeys, storage, backups } = config;
  if (!keyFile || secretKeys) return;
  if (backups && keyFile.startsWith(backups.folder + sep)) {
    log.warn(
      { path: keyFile },
      "the secret key is in the backups folder; change REGULARS_BACKUPS, or set REGULARS_SECRET_KEY and remove the file",
    );
  }
  if (readKeyFile(config, log)[0] === key) return;
  try {
    mkdirSync(dirname(keyFile), { recursive: true, mode: 0o700 });
    // The break comes first, so that a line which a crash cut short does not spoil this one.
    appendFileSync(keyFile, `${existsSync(keyFile) ? "\n" : ""}${key}\n`, { mode: 0o600 });
    for (const written of [keyFile, dirname(keyFile)]) syncToDisk(written);
    log.debug({ path: keyFile }, "saved the secret key");
  } catch (error) {
    const problem = `The secret key could not be saved: ${messageOf(error)}. Set REGULARS_SECRET_KEY.`;
    if (storage.mode === "embedded") throw new Error(problem);
    log.warn(`${problem} Until then, emptying Redis may lose it.`);
  }
}

/** For a process that stays: keeps a copy of the key, and puts it back in a Redis that was emptied, until stopped. */
export async function keepKey(config: Config, keys: Keys, log: Log): Promise<() => void> {
  saveKey(config, keys, log);
  if (config.secretKeys || config.storage.mode === "embedded") return (): void => {};
  const insist = (): Promise<unknown> => exchange(config, keys.all[0], "insist");
  await insist();
  const timer = setInterval(insist, MINUTE).unref();
  return (): void => clearInterval(timer);
}
