import type { PrismaClient } from "../generated/prisma/client.js";
import { type Clock, systemClock } from "./clock.js";
import type { Config } from "./config.js";
import { type Database, openDatabase } from "./database/database.js";
import { createLog, type Log } from "./log.js";
import { Queues } from "./queues.js";

/** What every operation works with. Nothing outside platform/ knows which storage is behind it. */
export interface App {
  config: Config;
  clock: Clock;
  log: Log;
  db: PrismaClient;
  database: Database;
  queues: Queues;
  close(): Promise<void>;
}

export async function openApp(
  config: Config,
  clock: Clock = systemClock,
  log: Log = createLog(config.logLevel),
): Promise<App> {
  const database = await openDatabase(config, clock, log);
  const queues = new Queues(config.storage, database.pool, log);
  const close = (): Promise<void> => queues.close().finally(database.close);
  return { config, clock, log, db: database.prisma, database, queues, close };
}

/** State that lives as long as its app, such as a cache, made on first use. */
export function perApp<State>(create: (app: App) => State): (app: App) => State {
  const states = new WeakMap<App, State>();
  return (app: App): State => {
    if (!states.has(app)) states.set(app, create(app));
    return states.get(app) as State;
  };
}
