import { createHash, randomUUID } from "node:crypto";
import { z } from "zod";
import { Refusal } from "../errors.js";
import { type Migration, readMigrations } from "./migrations.js";
import { type Db, raw, selectRows, sql } from "./sql.js";

/** The advisory lock of whoever is changing the schema. */
export const SCHEMA_LOCK = 7_341_852;

// The ledger that Prisma's own tools read.
const CREATE_LEDGER = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz,
  migration_name varchar(255) NOT NULL, logs text, rolled_back_at timestamptz,
  started_at timestamptz NOT NULL, applied_steps_count integer NOT NULL DEFAULT 0)`;

export const APPLIED_MIGRATIONS =
  "SELECT migration_name::text AS name FROM _prisma_migrations WHERE finished_at IS NOT NULL ORDER BY 1";

export async function appliedMigrations(db: Db): Promise<string[]> {
  const [{ isThere }] = await selectRows(
    db,
    z.object({ isThere: z.boolean() }),
    sql`SELECT to_regclass('_prisma_migrations') IS NOT NULL AS "isThere"`,
  );
  if (!isThere) return [];
  return (await selectRows(db, z.object({ name: z.string() }), raw(APPLIED_MIGRATIONS))).map(({ name }) => name);
}

/** Splits this version's migrations by whether some data has been through them. Refuses data from a newer version. */
export function splitMigrations(applied: string[], subject: string): { done: Migration[]; pending: Migration[] } {
  const migrations = readMigrations();
  const unknown = applied.find((name) => !migrations.some((migration) => migration.name === name));
  if (unknown) {
    throw new Refusal(`${subject} was written by a newer Regulars (migration ${unknown}). Upgrade to open it.`);
  }
  return {
    done: migrations.filter(({ name }) => applied.includes(name)),
    pending: migrations.filter(({ name }) => !applied.includes(name)),
  };
}

export async function applyMigrations(tx: Db, migrations: Migration[], now: number): Promise<void> {
  await tx.$executeRawUnsafe(CREATE_LEDGER);
  for (const { name, sql } of migrations) {
    await tx.$executeRawUnsafe(sql);
    const [checksum, at] = [createHash("sha256").update(sql).digest("hex"), new Date(now).toISOString()];
    await tx.$executeRaw`
      INSERT INTO _prisma_migrations (id, checksum, migration_name, started_at, finished_at, applied_steps_count)
      VALUES (${randomUUID()}, ${checksum}, ${name}, ${at}::timestamptz, ${at}::timestamptz, 1)`;
  }
}

/** Every name that a migration has given to a table or a type. Whatever else is in the database is not ours. */
export function ownNames(): string[] {
  return readMigrations().flatMap(({ sql }) =>
    Array.from(sql.matchAll(/(?:CREATE TABLE|CREATE TYPE|RENAME TO) "(\w+)"/g), ([, name]) => name),
  );
}
