import { markCustomersStale } from "../../forecast/stale-marks.js";
import type { Prisma, ReplyDecision } from "../../generated/prisma/client.js";
import { MS_PER_DAY } from "../../model/day.js";
import { type Db, idRow, raw, selectRows, sql } from "../../platform/database/sql.js";
import { holdersOf } from "../identities.js";

// A customer's promotions are on hold while a doubtful reply of theirs is undecided. All of this needs the store locked.

/** Long enough to span a holiday weekend, and well inside the ten business days that US law allows. */
const DAYS_TO_DECIDE = 5;

export const UNDECIDED = { decideBy: { not: null } } as const;

export function deadlineFrom(now: number): Date {
  return new Date(now + DAYS_TO_DECIDE * MS_PER_DAY);
}

/** Copies onto the customers whether a reply holds them. Returns those for whom that changed, now marked stale. */
export async function refreshHolds(tx: Db, ids: readonly (number | null)[]): Promise<number[]> {
  const known = ids.filter((id) => id !== null);
  if (known.length === 0) return [];
  const flipped = await selectRows(
    tx,
    idRow,
    sql`SELECT id FROM flipped`,
    sql`WITH flipped AS (
      UPDATE "Customer" c SET "isOnHold" = NOT "isOnHold" WHERE id = ANY(${known}::int[])
        AND "isOnHold" <> EXISTS (SELECT FROM "Reply" WHERE "customerId" = c.id AND "decideBy" IS NOT NULL) RETURNING id)`,
  );
  const changed = flipped.map(({ id }) => id);
  await markCustomersStale(tx, changed);
  return changed;
}

/** Decides those of the replies that are undecided. Returns the customers whose hold that ends. */
export async function settleReplies(tx: Db, which: Prisma.ReplyWhereInput, decision: ReplyDecision): Promise<number[]> {
  const settled = await tx.reply.updateManyAndReturn({
    where: { ...which, ...UNDECIDED },
    data: { decision, decideBy: null },
    select: { customerId: true },
  });
  return refreshHolds(
    tx,
    settled.map(({ customerId }) => customerId),
  );
}

/** Holds whoever has come to have the number of an undecided reply, as by joining after they wrote it. */
export async function holdPresentWriters(tx: Db, storeId: string): Promise<void> {
  const writers = await selectRows(
    tx,
    idRow,
    sql`SELECT unnest(ids) AS id FROM moved`,
    sql`WITH writers AS (
      SELECT r.sid, c.id, array_remove(ARRAY[c.id, r."customerId"], NULL) AS ids
      FROM "Reply" r JOIN "Store" s ON s.id = r."storeId",
        LATERAL (SELECT id FROM (${holdersOf("address", raw("r.address"))}) h LIMIT 1) c
      WHERE r."storeId" = ${storeId}::uuid AND r."decideBy" IS NOT NULL AND c.id IS DISTINCT FROM r."customerId"
    ), moved AS (
      UPDATE "Reply" r SET "customerId" = w.id FROM writers w WHERE r."storeId" = ${storeId}::uuid AND r.sid = w.sid RETURNING ids)`,
  );
  await refreshHolds(
    tx,
    writers.map(({ id }) => id),
  );
}
