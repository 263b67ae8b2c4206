// Opt-outs and erasures must outlive the database, so they are also appended to a file beside the backups.
// It holds ids and keyed digests, and no number or name.
import { existsSync } from "node:fs";
import { appendFile, mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import type { App } from "../../platform/app.js";
import { type Db, empty, raw, records, type Sql, selectRows, sql } from "../../platform/database/sql.js";
import { syncToDisk } from "../../platform/sync-to-disk.js";

const ENTRIES_A_WRITE = 5000;

const common = { storeId: z.uuid(), at: z.iso.datetime() };
const entrySchema = z.union([
  z.object({ ...common, digest: z.string().regex(/^[0-9a-f]{64}$/) }),
  z.object({ ...common, customerId: z.int32() }),
]);

export type Entry = z.output<typeof entrySchema>;

export const ENTRY_COLUMNS = { storeId: "uuid", at: "timestamp", digest: "text", customerId: "int" };

export const journalPath = (folder: string): string => join(folder, "journal.jsonl");

/** The entries that the tables stand for. `prefix` is empty, or a schema's name and a dot. */
export function selectEntries(db: Db, prefix: string, filter: Sql = empty): Promise<Entry[]> {
  const at = raw(`to_char(at, 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') AS at`);
  return selectRows(
    db,
    entrySchema,
    sql`(SELECT "storeId", ${at}, encode(digest, 'hex') AS digest, NULL::int AS "customerId"
         FROM ${raw(prefix)}"Suppression" ${filter})
        UNION ALL (SELECT "storeId", ${at}, NULL, "customerId" FROM ${raw(prefix)}"Erasure" ${filter})`,
  );
}

/** Appends what is not in the journal yet. A crash may leave an entry there twice, which does no harm. */
export async function writeJournal(app: App): Promise<void> {
  const { backups } = app.config;
  if (!backups?.kept) return;
  const entries = await selectEntries(app.db, "", sql`WHERE NOT journaled LIMIT ${ENTRIES_A_WRITE}`);
  if (entries.length === 0) return;
  const path = journalPath(backups.folder);
  await mkdir(backups.folder, { recursive: true, mode: 0o700 });
  // The break comes first, so that a line which a crash cut short does not spoil the next.
  await appendFile(path, entries.map((entry) => `\n${JSON.stringify(entry)}`).join(""), { mode: 0o600 });
  for (const written of [path, backups.folder]) syncToDisk(written);
  await app.db.$executeRaw(sql`
    WITH r AS (SELECT * FROM ${records(entries, ENTRY_COLUMNS)}), erasures AS (
      UPDATE "Erasure" e SET journaled = true FROM r
      WHERE NOT journaled AND (e."storeId", e."customerId", e.at) = (r."storeId", r."customerId", r.at)
    )
    UPDATE "Suppression" x SET journaled = true FROM r
    WHERE NOT journaled AND (x."storeId", x.digest, x.at) = (r."storeId", decode(r.digest, 'hex'), r.at)`);
}

function parseLine(line: string): Entry[] {
  try {
    return [entrySchema.parse(JSON.parse(line))];
  } catch {
    return [];
  }
}

export async function readJournal(path: string): Promise<Entry[]> {
  return existsSync(path) ? (await readFile(path, "utf8")).split("\n").flatMap(parseLine) : [];
}
