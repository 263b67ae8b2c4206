import { PrismaPg } from "@prisma/adapter-pg";
import { runMigrations } from "bullmq";
import pg from "pg";
import { PrismaClient } from "../../generated/prisma/client.js";
import { type Clock, MINUTE } from "../clock.js";
import type { Storage } from "../config.js";
import { openEmbedded } from "../embedded/embedded.js";
import { maintainEmbedded } from "../embedded/maintenance.js";
import type { Log } from "../log.js";
import { migrate } from "./migrate.js";

export interface Database {
  prisma: PrismaClient;
  pool: pg.Pool;
  /** Settles with the cause if the database is gone for the life of this process. */
  broken: Promise<Error>;
  maintain(): Promise<void>;
  close(): Promise<void>;
}

type Connection = Omit<Database, "prisma">;

async function connect(storage: Storage): Promise<Connection> {
  if (storage.mode === "embedded") {
    const embedded = await openEmbedded(storage.folder);
    return { ...embedded, maintain: (): Promise<void> => maintainEmbedded(embedded.pool) };
  }
  const pool = new pg.Pool({ connectionString: storage.databaseUrl, max: 12, connectionTimeoutMillis: 30_000 });
  // A server looks after itself, and the pool reconnects to it.
  return { pool, broken: new Promise(() => {}), maintain: async (): Promise<void> => {}, close: () => pool.end() };
}

/** Connects, and brings the schema up to date. */
export async function openDatabase(storage: Storage, clock: Clock, log: Log): Promise<Database> {
  const connection = await connect(storage);
  const { pool } = connection;
  pool.on("error", (error) => log.warn({ err: error }, "lost an idle database connection"));
  // A busy connection's error reaches its query; without a listener it would end the process as well.
  pool.on("connect", (client) => client.on("error", () => {}));
  try {
    const client = await pool.connect();
    try {
      await migrate(client, clock.now());
      if (storage.mode === "embedded") await runMigrations(client);
    } finally {
      client.release();
    }
  } catch (error) {
    await connection.close();
    throw error;
  }
  const prisma = new PrismaClient({
    adapter: new PrismaPg(pool),
    // The default format quotes a failed call's arguments, phone numbers and all.
    errorFormat: "minimal",
    transactionOptions: { maxWait: MINUTE, timeout: MINUTE },
  });
  return { ...connection, prisma, close: (): Promise<void> => prisma.$disconnect().finally(connection.close) };
}
