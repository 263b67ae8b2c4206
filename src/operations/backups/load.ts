import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { type Backup, headerSchema, ownTables } from "../../platform/database/backup-file.js";
import { applyMigrations, ownNames, splitMigrations } from "../../platform/database/migrate.js";
import { type Db, raw, selectRows, sql } from "../../platform/database/sql.js";
import { Refusal } from "../../platform/errors.js";

/** The schema in which the tables being replaced can still be read, until the restore ends. */
export const FORMER = "regulars_former";

const HERE = raw("to_regnamespace(quote_ident(current_schema()))");

async function runAll(tx: Db, statements: string[]): Promise<void> {
  for (const statement of statements) await tx.$executeRawUnsafe(statement);
}

async function setAside(tx: Db): Promise<void> {
  const moves = await selectRows(
    tx,
    z.object({ move: z.string() }),
    sql`SELECT format('ALTER %s %I SET SCHEMA ${raw(FORMER)}', CASE typtype WHEN 'e' THEN 'TYPE' ELSE 'TABLE' END, typname) AS move
     FROM pg_type WHERE typnamespace = ${HERE} AND typname = ANY(${[...ownNames(), "_prisma_migrations"]}::text[])`,
  );
  await runAll(tx, [`CREATE SCHEMA ${FORMER}`, ...moves.map(({ move }) => move)]);
}

/** Foreign keys and indexes are quicker to build at the end, and without the keys the tables can come in any order. */
function keysAndIndexes(tx: Db, tables: string[]): Promise<{ drop: string; add: string }[]> {
  return selectRows(
    tx,
    z.object({ drop: z.string(), add: z.string() }),
    sql`WITH own AS (SELECT oid FROM pg_class WHERE relnamespace = ${HERE} AND relname = ANY(${tables}::text[]))
     SELECT 1 AS step, format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS drop,
       format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS add
     FROM pg_constraint WHERE contype = 'f' AND conrelid IN (TABLE own)
     UNION ALL SELECT 2, format('DROP INDEX %s', indexrelid::regclass), pg_get_indexdef(indexrelid)
     FROM pg_index WHERE NOT indisprimary AND indrelid IN (TABLE own) ORDER BY step`,
  );
}

async function loadRows(tx: Db, { path, header, pages }: Backup): Promise<void> {
  const [{ tables }] = await selectRows(tx, headerSchema.pick({ tables: true }), ownTables());
  if (!isDeepStrictEqual(tables, header.tables)) {
    throw new Refusal(`The tables in ${path} are not those that its migrations make. Nothing was changed.`);
  }
  const rebuilt = await keysAndIndexes(tx, Object.keys(tables));
  await runAll(
    tx,
    rebuilt.map(({ drop }) => drop),
  );
  for await (const { table, rows } of pages()) {
    await tx.$executeRawUnsafe(`INSERT INTO "${table}" SELECT * FROM unnest($1::"${table}"[])`, rows);
  }
  await runAll(tx, rebuilt.map(({ add }) => add).reverse());
}

/** No id is given out twice, not even one that was given out after the backup. */
async function advanceSequences(tx: Db, sequences: Record<string, number>): Promise<void> {
  await tx.$executeRaw`
    SELECT setval(format('%I.%I', schemaname, sequencename), reached) FROM pg_sequences s, greatest(
      (${JSON.stringify(sequences)}::json->>sequencename::text)::bigint,
      (SELECT last_value FROM pg_sequences WHERE schemaname = ${FORMER} AND sequencename = s.sequencename)
    ) reached WHERE schemaname = current_schema() AND last_value IS NULL AND reached IS NOT NULL`;
}

/** Puts the backup in the place of our tables, and brings it up to date. `mend` may read both, and has the last word. */
export async function loadBackup<Result>(
  tx: Db,
  backup: Backup,
  now: number,
  mend: () => Promise<Result>,
): Promise<Result> {
  const { done, pending } = splitMigrations(backup.header.migrations, backup.path);
  await setAside(tx);
  await applyMigrations(tx, done, now);
  await loadRows(tx, backup);
  await advanceSequences(tx, backup.header.sequences);
  await runAll(
    tx,
    Object.keys(backup.header.tables).map((table) => `ANALYZE "${table}"`),
  );
  await applyMigrations(tx, pending, now);
  // Those that only the later migrations made.
  await advanceSequences(tx, {});
  const result = await mend();
  await tx.$executeRawUnsafe(`DROP SCHEMA ${FORMER} CASCADE`);
  return result;
}
