import { randomUUID } from "node:crypto";
import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { PrismaClient } from "../../generated/prisma/client.js";
import { type Clock, HOUR, MINUTE } from "../clock.js";
import type { Config, Storage } from "../config.js";
import { openEmbedded } from "../embedded/embedded.js";
import { forgetStalledChecks, maintainEmbedded, resetQueueTables } from "../embedded/maintenance.js";
import { messageOf, Refusal } from "../errors.js";
import type { Log } from "../log.js";
import { saveBackup } from "./backup-folder.js";
import { appliedMigrations, applyMigrations, SCHEMA_LOCK, splitMigrations } from "./migrate.js";

export interface Database {
  prisma: PrismaClient;
  pool: pg.Pool;
  maintain(): Promise<void>;
  close(): Promise<void>;
}

type Connection = Omit<Database, "prisma">;

/** For a transaction that may rewrite every table. */
export const LONG_TRANSACTION = { timeout: 24 * HOUR };

/** Each process shows in pg_stat_activity under a name of its own that starts with this, and ends with its key's id. */
export const PROCESS_NAME = "regulars ";

async function connectToServer(connectionString: string, keyId: string): Promise<Connection> {
  const trial = new pg.Client({ connectionString, connectionTimeoutMillis: 10_000 });
  await trial.connect().catch((error: unknown) => {
    const place = `${trial.host}:${trial.port}/${trial.database}`;
    throw new Error(`PostgreSQL at ${place} cannot be used: ${messageOf(error)}. Check DATABASE_URL.`);
  });
  await trial.end();
  const application_name = `${PROCESS_NAME}${randomUUID()} ${keyId}`;
  const pool = new pg.Pool({ connectionString, application_name, min: 1, max: 12, connectionTimeoutMillis: 30_000 });
  // A server looks after itself, and the pool reconnects to it.
  return { pool, maintain: async (): Promise<void> => {}, close: () => pool.end() };
}

async function connect(storage: Storage, keyId: string): Promise<Connection> {
  if (storage.mode === "servers") return connectToServer(storage.databaseUrl, keyId);
  const embedded = await openEmbedded(storage.folder).catch((error: NodeJS.ErrnoException) => {
    if (error instanceof Refusal) throw error;
    const advice = error.syscall ? "" : " If it is damaged, move its `database` folder aside and restore a backup.";
    throw new Error(`The data in ${storage.folder} cannot be opened: ${messageOf(error).replace(/\.$/, "")}.${advice}`);
  });
  const maintain = async (): Promise<void> => {
    await forgetStalledChecks(embedded.pool);
    await maintainEmbedded(embedded.pool);
  };
  return { ...embedded, maintain };
}

/** Each would seal secrets that the other cannot open, and pause the stores whose secrets the other had sealed. */
async function refuseOtherKeys(pool: pg.Pool, keyId: string): Promise<void> {
  const { rowCount } = await pool.query(
    `SELECT FROM pg_stat_activity WHERE datname = current_database()
       AND starts_with(application_name, $1) AND right(application_name, length($2)) <> $2`,
    [PROCESS_NAME, keyId],
  );
  if (!rowCount) return;
  throw new Refusal(
    "Regulars is running on this database with another secret key, or in an older version. " +
      "Give every process the same REGULARS_SECRET_KEY, or stop the others first.",
    "conflict",
  );
}

/** All or nothing, after a backup. Processes that start together take turns. */
async function upgrade({ pool, prisma }: Database, config: Config, clock: Clock, log: Log): Promise<void> {
  const client = await pool.connect();
  try {
    await client.query("SELECT pg_advisory_lock($1)", [SCHEMA_LOCK]);
    const { done, pending } = splitMigrations(await appliedMigrations(prisma), "This data");
    if (done.length > 0 && pending.length > 0 && config.backups) {
      const path = await saveBackup(pool, config.backups.folder, "before-upgrade", clock.now());
      log.info({ path, migrations: pending.map(({ name }) => name) }, "backed up; migrating");
    }
    if (pending.length > 0)
      await prisma.$transaction((tx) => applyMigrations(tx, pending, clock.now()), LONG_TRANSACTION);
    if (config.storage.mode === "embedded") await resetQueueTables(client);
    await client.query("SELECT pg_advisory_unlock($1)", [SCHEMA_LOCK]);
  } finally {
    client.release();
  }
}

/** Connects, and brings the schema up to date. */
export async function openDatabase(config: Config, clock: Clock, log: Log, keyId: string): Promise<Database> {
  const connection = await connect(config.storage, keyId);
  const { pool } = connection;
  pool.on("error", (error) => log.warn({ err: error }, "lost an idle database connection"));
  // A busy connection's error reaches its query; without a listener it would end the process as well.
  pool.on("connect", (client) => client.on("error", () => {}));
  const prisma = new PrismaClient({
    adapter: new PrismaPg(pool),
    // The default format quotes a failed call's arguments, phone numbers and all.
    errorFormat: "minimal",
    transactionOptions: { maxWait: MINUTE, timeout: MINUTE },
  });
  const database = {
    ...connection,
    prisma,
    close: (): Promise<void> => prisma.$disconnect().finally(connection.close),
  };
  try {
    if (config.storage.mode === "servers") await refuseOtherKeys(pool, keyId);
    await upgrade(database, config, clock, log);
  } catch (error) {
    await database.close();
    throw error;
  }
  return database;
}
