import { lockCustomers } from "../../customers/locks.js";
import { MAX_AMOUNT } from "../../files/values/amounts.js";
import { markCustomersStale } from "../../forecast/stale-marks.js";
import { type Db, idRow, type Sql, selectRows, sql } from "../../platform/database/sql.js";
import type { Target } from "./stage.js";

/**
 * For an UPDATE of the visits that a file's rows belong to: the condition that finds them, and each one's total amount.
 * An import outruns the planner's statistics, so it is left no choice: there is no join, which it might do pair by
 * pair, and it cannot count the keys, thousands of which would make it read the whole table.
 */
export function byVisit(
  storeId: string,
  rows: readonly { key: string; amount: number | null }[],
): { isListed: Sql; total: Sql } {
  const totals = new Map<string, number | null>();
  for (const { key, amount } of rows) {
    const soFar = totals.get(key) ?? null;
    totals.set(key, amount === null ? soFar : (soFar ?? 0) + amount);
  }
  return {
    isListed: sql`"storeId" = ${storeId}::uuid AND key = ANY(ARRAY(SELECT unnest(${[...totals.keys()]}::text[])))`,
    total: sql`(${JSON.stringify(Object.fromEntries(totals))}::jsonb ->> key)::bigint`,
  };
}

// A counter tablet sends no amount, so a till's row for the same visit supplies it.

export interface TillAmount {
  /** The tablet's visit. */
  key: string;
  amount: number;
}

export async function stageAmounts(tx: Db, { id, storeId }: Target, amounts: TillAmount[]): Promise<void> {
  if (amounts.length === 0) return;
  const { isListed, total } = byVisit(storeId, amounts);
  await tx.$executeRaw`
    UPDATE "Visit" SET "tillImportId" = ${id},
      "tillAmount" = least(CASE WHEN "tillImportId" = ${id} THEN "tillAmount" ELSE 0 END + ${total}, ${MAX_AMOUNT}::int)
    WHERE ${isListed} AND amount IS NULL`;
}

/** Returns the customers whose spending changed. */
export async function applyAmounts(tx: Db, importId: number, customerIds: number[]): Promise<number[]> {
  const filled = await selectRows(
    tx,
    idRow,
    sql`SELECT DISTINCT "customerId" AS id FROM filled`,
    sql`WITH filled AS (
      UPDATE "Visit" SET amount = "tillAmount" WHERE "tillImportId" = ${importId} AND "customerId" = ANY(${customerIds}::int[])
      RETURNING "customerId")`,
  );
  return filled.map(({ id }) => id);
}

export async function clearAmounts(tx: Db, importId: number, customerIds: number[]): Promise<void> {
  await tx.visit.updateMany({
    where: { tillImportId: importId, customerId: { in: customerIds } },
    data: { amount: null, tillAmount: null, tillImportId: null },
  });
}

// A visit remembers each later file that has the same sale, so that undoing the first does not lose it.

/** A row of the file, and the stored visit that it is. */
export interface Repeat {
  key: string;
  amount: number | null;
}

export async function stageRepeats(tx: Db, { id, storeId }: Target, repeats: Repeat[]): Promise<void> {
  if (repeats.length === 0) return;
  const name = sql`${String(id)}::text`;
  const soFar = sql`("repeatedBy" ->> ${name})::bigint`;
  const { isListed, total } = byVisit(storeId, repeats);
  await tx.$executeRaw`
    UPDATE "Visit"
    SET "repeatedBy" = coalesce("repeatedBy", '{}') || jsonb_build_object(${name}, coalesce(${soFar} + ${total}, ${soFar}, ${total}))
    WHERE ${isListed}`;
}

const VISITS_AT_ONCE = 1000;

/**
 * Gives some of what an import added for these customers to the next import that has the same sales, with that one's
 * amounts and stamps. False if nothing was left to give.
 */
export async function handOver(tx: Db, importId: number, customerIds: number[]): Promise<boolean> {
  await lockCustomers(tx, customerIds);
  const changed = await selectRows(
    tx,
    idRow,
    sql`SELECT DISTINCT "customerId" AS id FROM handed`,
    sql`WITH handed AS MATERIALIZED (
      SELECT v.place, v."customerId", v."importId" IS NOT NULL AS "isImported", heir.*,
        CASE WHEN v."importId" IS NOT NULL AND v."undoneAt" IS NULL THEN heir.stamps - v.stamps ELSE 0 END AS gain
      FROM unnest(${customerIds}::int[]) customer, LATERAL (
        SELECT ctid AS place, * FROM "Visit"
        WHERE "customerId" = customer AND ${importId}::int IN ("importId", "tillImportId") AND "repeatedBy" IS NOT NULL OFFSET 0
      ) v, LATERAL (
        SELECT i.id, i.stamps::int, CASE WHEN value IS NOT NULL THEN least(value::bigint, ${MAX_AMOUNT}::int) END AS amount
        FROM jsonb_each_text(v."repeatedBy") r JOIN "Import" i ON i.id = r.key::int
        WHERE i.id > ${importId} AND i.status = 'published' AND i."dueAt" IS NULL ORDER BY i.id LIMIT 1
      ) heir LIMIT ${VISITS_AT_ONCE}
    ), imported AS (
      UPDATE "Visit" v SET "importId" = h.id, amount = h.amount, stamps = h.stamps
      FROM handed h WHERE v.ctid = h.place AND "isImported"
      -- A visit that another process has just changed has a new place, and is left to the next call.
      RETURNING h.id, h."customerId", h.gain
    ), priced AS (
      UPDATE "Visit" v SET "tillImportId" = h.id, amount = h.amount, "tillAmount" = h.amount
      FROM handed h WHERE v.ctid = h.place AND NOT "isImported"
    ), stamped AS (
      UPDATE "Customer" c SET stamps = stamps + gain
      FROM (SELECT "customerId", sum(gain) AS gain FROM imported GROUP BY 1) h
      WHERE c.id = h."customerId" AND c.id = ANY(${customerIds}::int[]) AND gain <> 0
    ), counted AS (
      UPDATE "Import" i SET summary = summary || jsonb_build_object(
        'imported', (summary ->> 'imported')::int + visits, 'duplicates', (summary ->> 'duplicates')::int - visits)
      FROM (SELECT id, count(*) AS visits FROM imported GROUP BY id) h WHERE i.id = h.id)`,
  );
  await markCustomersStale(
    tx,
    changed.map(({ id }) => id),
  );
  return changed.length > 0;
}
