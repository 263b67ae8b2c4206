import type { PrismaClient } from "../generated/prisma/client.js";
import { type Clock, systemClock } from "./clock.js";
import type { Config } from "./config.js";
import { type Database, LONG_TRANSACTION, openDatabase } from "./database/database.js";
import { createLog, type Log } from "./log.js";
import { Queues } from "./queues.js";
import { findKeys, keepKey, saveKey } from "./secrets/keys.js";
import { sealStoredSecrets } from "./secrets/sealed-fields.js";
import { Secrets } from "./secrets/secrets.js";

/** What every operation works with. Nothing outside platform/ knows which storage is behind it. */
export interface App {
  config: Config;
  clock: Clock;
  log: Log;
  db: PrismaClient;
  database: Database;
  queues: Queues;
  secrets: Secrets;
  /** A server or a worker calls this once, to look after the secret key until it closes. A command leaves no copy. */
  keepKey(): Promise<void>;
  close(): Promise<void>;
}

export async function openApp(
  config: Config,
  clock: Clock = systemClock,
  log: Log = createLog(config.logLevel),
): Promise<App> {
  const keys = await findKeys(config, log);
  const secrets = new Secrets(keys.all);
  const database = await openDatabase(config, clock, log, secrets.keyId);
  try {
    if (keys.isNew) saveKey(config, keys, log);
    const stores = await database.prisma.$transaction((tx) => sealStoredSecrets(secrets, tx), LONG_TRANSACTION);
    if (stores > 0)
      log.warn(
        { stores },
        "encrypted the stored secrets; earlier backups, and the before-upgrade one, hold them as they were",
      );
  } catch (error) {
    await database.close();
    throw error;
  }
  const queues = new Queues(config.storage, database.pool, log);
  let stopKeeping: (() => void) | undefined;
  return {
    config,
    clock,
    log,
    db: database.prisma,
    database,
    queues,
    secrets,
    async keepKey(): Promise<void> {
      stopKeeping = await keepKey(config, keys, log);
    },
    close(): Promise<void> {
      stopKeeping?.();
      return queues.close().finally(database.close);
    },
  };
}

/** State that lives as long as its app, such as a cache, made on first use. */
export function perApp<State>(create: (app: App) => State): (app: App) => State {
  const states = new WeakMap<App, State>();
  return (app: App): State => {
    if (!states.has(app)) states.set(app, create(app));
    return states.get(app) as State;
  };
}
