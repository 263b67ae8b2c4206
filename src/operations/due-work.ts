import { type Db, join, raw, selectRows, sql, timestamp } from "../platform/database/sql.js";

/** The stores with each kind of work due. */
export type DueWork = Record<
  "daily" | "review" | "send" | "reconcile" | "digest" | "summary" | "alert" | "imports",
  string[]
>;

/** Work that is due further off than this was planned while the clock ran ahead, so it is due now. */
const BEYOND_ANY_DAY = raw("interval '26 hours'");

/**
 * Reads only what is due, through indexes. A store's day starts before its states move, since a closure may hold
 * them still, and its states move before its digest is written.
 */
export async function findDueWork(db: Db, time: number): Promise<DueWork> {
  const now = sql`${timestamp(time)}::timestamp`;
  const steps = sql`
    WITH daily AS (SELECT id FROM "Store" WHERE "dailyDueAt" <= ${now} OR "dailyDueAt" > ${now} + ${BEYOND_ANY_DAY}),
    moving AS (
      SELECT "storeId" AS id FROM "Forecast" WHERE "reviewAt" <= ${now}
      UNION SELECT id FROM "Store" WHERE "refreshAfter" >= 0
    ), messages AS (SELECT DISTINCT "storeId" AS id, status = 'queued' AS "isNotice" FROM "Message" WHERE "dueAt" <= ${now}),
    texts AS (
      SELECT "storeId" AS id FROM "Forecast" WHERE "textDueAt" <= ${now} UNION SELECT id FROM messages WHERE "isNotice"
    )`;
  const [due] = await selectRows<DueWork>(
    db,
    sql`SELECT
      ARRAY(TABLE daily) AS daily,
      ARRAY(TABLE moving UNION SELECT "storeId" FROM "Stale" EXCEPT TABLE daily) AS review,
      ARRAY(SELECT id FROM texts t WHERE (SELECT "pausedReason" IS NULL FROM "Store" WHERE id = t.id) EXCEPT TABLE daily) AS send,
      ARRAY(SELECT id FROM messages WHERE NOT "isNotice" UNION SELECT "storeId" FROM "Sender" WHERE "pollDueAt" <= ${now} OR "pollDueAt" > ${now} + ${BEYOND_ANY_DAY}) AS reconcile,
      ARRAY(SELECT id FROM "Store" WHERE "digestDueAt" <= ${now} EXCEPT TABLE daily EXCEPT TABLE moving
        UNION SELECT "storeId" FROM "Digest" WHERE "mailDueAt" <= ${now}) AS digest,
      ARRAY(SELECT "storeId" FROM "Summary" WHERE "dueAt" <= ${now} EXCEPT TABLE daily EXCEPT TABLE moving) AS summary,
      ARRAY(SELECT id FROM "Store" WHERE "alertDueAt" <= ${now}) AS alert,
      ARRAY(SELECT DISTINCT "storeId" FROM "Import" WHERE "dueAt" <= ${now}) AS imports`,
    steps,
  );
  return due;
}

const DUE_COLUMNS = [
  ["Store", "dailyDueAt"],
  ["Store", "digestDueAt"],
  ["Store", "alertDueAt"],
  ["Forecast", "reviewAt"],
  ["Forecast", "textDueAt"],
  ["Message", "dueAt"],
  ["Digest", "mailDueAt"],
  ["Import", "dueAt"],
];

/** The first time after this one at which work falls due, other than polling for replies. */
export async function nextDueTime(db: Db, time: number): Promise<number | null> {
  const firsts = DUE_COLUMNS.map(([table, name]) => {
    const column = raw(`"${name}"`);
    return sql`(SELECT min(${column}) FROM ${raw(`"${table}"`)} WHERE ${column} > ${timestamp(time)}::timestamp)`;
  });
  const [{ next }] = await db.$queryRaw<[{ next: Date | null }]>`SELECT least(${join(firsts)}) AS next`;
  return next?.getTime() ?? null;
}
