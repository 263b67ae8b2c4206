import { suppress } from "../consent/opt-out.js";
import { digestOf, erasureMark } from "../consent/suppression.js";
import { repeatErasures } from "../customers/erase.js";
import { type Db, epochMs, raw, records, selectRows, sql } from "../platform/database/sql.js";
import { ENTRY_COLUMNS, type Entry } from "./journal.js";

/** Puts back the opt-outs that the backup lacks, but for those whom it shows to have rejoined. Returns how many. */
async function repeatOptOuts(tx: Db, entries: Entry[]): Promise<number> {
  const steps = sql`
    WITH latest AS (
      SELECT "storeId", decode(digest, 'hex') AS digest, max(at) AS at FROM ${records(entries, ENTRY_COLUMNS)}
      WHERE digest IS NOT NULL GROUP BY 1, 2
    ), known AS MATERIALIZED (
      SELECT c."storeId", ${digestOf(raw("c.phone"))} AS digest, c.phone, c."consentAt"
      FROM "Customer" c JOIN "Store" s ON s.id = c."storeId"
    ), missing AS (
      SELECT "storeId", digest, latest.at, phone FROM latest
      LEFT JOIN "Suppression" x USING ("storeId", digest) LEFT JOIN known USING ("storeId", digest)
      WHERE (x.at IS NULL OR x.at < latest.at) AND ("consentAt" IS NULL OR "consentAt" <= latest.at)
    ), strangers AS (
      INSERT INTO "Suppression" ("storeId", digest, at) SELECT "storeId", digest, at FROM missing WHERE phone IS NULL
      ON CONFLICT ("storeId", digest) DO UPDATE SET at = excluded.at
    )`;
  const missing = await selectRows<{ storeId: string; phone: string | null; at: number }>(
    tx,
    sql`SELECT "storeId", phone, ${epochMs("at")} AS at FROM missing
        WHERE digest NOT IN (SELECT ${erasureMark(raw("digest"))} FROM latest)`,
    steps,
  );
  for (const { storeId, phone, at } of missing) {
    if (phone) await suppress(tx, [storeId], { phone, at, source: "restore" });
  }
  return missing.length;
}

/** The entries must be of stores that exist. */
export async function carryConsent(tx: Db, entries: Entry[]): Promise<{ optOuts: number; erasures: number }> {
  const erased = entries
    .filter((entry) => "customerId" in entry)
    .map((entry) => ({ ...entry, at: new Date(entry.at) }));
  const erasures = await repeatErasures(tx, erased);
  const optOuts = await repeatOptOuts(tx, entries);
  // This installation's journal may never have seen them.
  for (const table of ["Suppression", "Erasure"]) await tx.$executeRawUnsafe(`UPDATE "${table}" SET journaled = false`);
  return { optOuts, erasures };
}
