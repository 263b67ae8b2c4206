import { createHash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import type pg from "pg";
import { packagePath } from "../package-path.js";

export interface Migration {
  name: string;
  sql: string;
}

const LOCK_KEY = 7_341_852;

// The ledger that Prisma's own tools read.
const CREATE_LEDGER = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz,
  migration_name varchar(255) NOT NULL, logs text, rolled_back_at timestamptz,
  started_at timestamptz NOT NULL, applied_steps_count integer NOT NULL DEFAULT 0)`;

export function readMigrations(): Migration[] {
  return readdirSync(packagePath("prisma/migrations"), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => ({ name, sql: readFileSync(packagePath(`prisma/migrations/${name}/migration.sql`), "utf8") }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Applies what is missing, all or nothing. Processes that start together take turns. */
export async function migrate(client: pg.ClientBase, now: number): Promise<void> {
  const migrations = readMigrations();
  await client.query("BEGIN");
  try {
    await client.query("SELECT pg_advisory_xact_lock($1)", [LOCK_KEY]);
    await client.query(CREATE_LEDGER);
    const { rows } = await client.query<{ name: string }>(
      "SELECT migration_name AS name FROM _prisma_migrations WHERE finished_at IS NOT NULL",
    );
    const applied = rows.map(({ name }) => name);
    const unknown = applied.find((name) => !migrations.some((migration) => migration.name === name));
    if (unknown)
      throw new Error(`This data was written by a newer Regulars (migration ${unknown}). Upgrade to open it.`);
    for (const { name, sql } of migrations.filter((migration) => !applied.includes(migration.name))) {
      await client.query(sql);
      await client.query(
        `INSERT INTO _prisma_migrations (id, checksum, migration_name, started_at, finished_at, applied_steps_count)
         VALUES ($1, $2, $3, $4, $4, 1)`,
        [randomUUID(), createHash("sha256").update(sql).digest("hex"), name, new Date(now)],
      );
    }
    await client.query("COMMIT");
  } catch (error) {
    await client.query("ROLLBACK");
    throw error;
  }
}
