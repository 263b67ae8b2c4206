import { z } from "zod";
import { MAX_AMOUNT } from "../../files/values/amounts.js";
import { markCustomersStale } from "../../forecast/stale-marks.js";
import { type Db, selectRows, sql } from "../../platform/database/sql.js";
import { recountCards } from "../counted-visits.js";
import { countAsVisits, rematchSales } from "../matching.js";
import type { Target } from "./stage.js";

// Tills export overlapping spans, so most rows come again and again. A sale is stored once, and remembers each later
// file that has the very same row, so that undoing the first does not lose it.

/** A row of the file, and the stored sale that it is. */
export interface Repeat {
  key: string;
  amount: number | null;
}

const SALES_AT_ONCE = 1000;

export async function stageRepeats(tx: Db, { id, storeId }: Target, repeats: Repeat[]): Promise<void> {
  if (repeats.length === 0) return;
  const totals = new Map<string, number | null>();
  for (const { key, amount } of repeats) {
    const soFar = totals.get(key) ?? null;
    totals.set(key, amount === null ? soFar : (soFar ?? 0) + amount);
  }
  const name = sql`${String(id)}::text`;
  // An import outruns the planner's statistics, so it is left no choice: there is no join, which it might do pair by
  // pair, and it cannot count the keys, thousands of which would make it read the whole table.
  await tx.$executeRaw`
    UPDATE "Visit" SET "repeatedBy" = coalesce("repeatedBy", '{}') || jsonb_build_object(${name}, (
      SELECT sum(part) FROM (VALUES (("repeatedBy" ->> ${name})::bigint), ((${JSON.stringify(Object.fromEntries(totals))}::jsonb ->> key)::bigint)) parts(part)))
    WHERE "storeId" = ${storeId}::uuid AND key = ANY(ARRAY(SELECT unnest(${[...totals.keys()]}::text[])))`;
}

/**
 * Gives some of an import's sales for these customers to the next import that has the same rows, with that one's
 * amounts and stamps. False if nothing was left to give. The store must be locked.
 */
export async function handOver(tx: Db, importId: number, customerIds: number[]): Promise<boolean> {
  const heirs = await selectRows(
    tx,
    z.object({ heir: z.int(), visits: z.int(), customers: z.array(z.int()) }),
    // A row that another writer has just moved is passed over. Its heir is still listed, so that the caller comes again.
    sql`SELECT id AS heir, (SELECT count(*) FROM given WHERE "importId" = h.id AND "matchedTo" IS NULL) AS visits,
          ARRAY(SELECT DISTINCT "customerId" FROM given WHERE "importId" = h.id) AS customers
        FROM (SELECT DISTINCT id FROM handed) h`,
    sql`WITH handed AS MATERIALIZED (
      SELECT v.place, heir.* FROM unnest(${customerIds}::int[]) customer, LATERAL (
        SELECT ctid AS place, "repeatedBy" FROM "Visit"
        WHERE "customerId" = customer AND "importId" = ${importId} AND "repeatedBy" IS NOT NULL OFFSET 0
      ) v, LATERAL (
        SELECT i.id, i.stamps::int, CASE WHEN value IS NOT NULL THEN least(value::bigint, ${MAX_AMOUNT}::int) END AS amount
        FROM jsonb_each_text(v."repeatedBy") r JOIN "Import" i ON i.id = r.key::int
        WHERE i.id > ${importId} AND i.status = 'published' AND i."dueAt" IS NULL ORDER BY i.id LIMIT 1
      ) heir LIMIT ${SALES_AT_ONCE}
    ), given AS (
      UPDATE "Visit" v SET "importId" = h.id, amount = h.amount, "isAmountMatched" = false, stamps = h.stamps
      FROM handed h WHERE v.ctid = h.place RETURNING "importId", "customerId", "matchedTo")`,
  );
  if (heirs.length === 0) return false;
  for (const { heir, visits } of heirs) await countAsVisits(tx, heir, visits);
  const changed = heirs.flatMap(({ customers }) => customers);
  await rematchSales(tx, changed);
  await recountCards(tx, changed);
  await markCustomersStale(tx, changed);
  return true;
}
