// A visit remembers each later file that has the same sale, so that undoing the first does not lose it.

import { type Db, selectRows, sql } from "../../platform/database/sql.js";
import { markCustomersStale } from "../../stores/stale-customers.js";
import { MAX_AMOUNT } from "../values/amounts.js";
import { byVisit } from "./by-visit.js";
import { holdCustomers } from "./clear.js";
import type { Target } from "./write.js";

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
  await holdCustomers(tx, customerIds);
  const changed = await selectRows<{ id: number }>(
    tx,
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
