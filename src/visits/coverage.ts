import { z } from "zod";
import { type Day, formatDay } from "../model/day.js";
import { countRow, type Db, epochMs, selectRows, sql } from "../platform/database/sql.js";
import { date, dayOf } from "../platform/fields.js";
import type { Store } from "../stores/store.js";
import { IS_COUNTED } from "./counted-visits.js";

// How far a store's sources go. A tablet or a till that posts is complete up to now, and a file up to its last sale.

/** The days that a published import tells of. */
export interface FileSpan {
  first: Day;
  last: Day;
  importedAt: number;
  addedVisits: boolean;
}

/** Where the files stand, in a store that depends on more of them to come. */
export type AwaitedFiles = {
  /** The day of the last sale in them. */
  through: Day;
  /** The first day that they do not hold whole. */
  end: Day;
  importedAt: number;
  /** How long the oldest news in the latest file had waited. It is 0 for a first load. */
  lateDays: number;
  /** If not, visits are posted too, and only the customers who never have one posted wait for the files. */
  isOnlySource: boolean;
};

export const dataThroughSchema = date
  .nullable()
  .describe("The last day whose visits are all in; null if that is today");

/** Files that are further behind than this have stopped, and so has a tablet that is this far behind them. */
export const STOPPED_AFTER_DAYS = 14;
/** A monthly file is news. What is older than that is history. */
const MOST_LATE_DAYS = 31;
/** Posted visits take over from stopped files once they show this much of the trade, or after this long. */
const TAKE_OVER = { share: 0.75, days: 90 };
/** An old log must not pass for last week's. */
const LONGEST_WAIT_DAYS = 365;

/** In the order in which they were imported. */
export async function loadFileSpans(db: Db, storeId: string): Promise<FileSpan[]> {
  const day = z.string().transform(dayOf);
  return selectRows(
    db,
    z.object({ first: day, last: day, importedAt: z.number(), addedVisits: z.boolean() }),
    sql`SELECT summary->>'firstDay' AS first, summary->>'lastDay' AS last, ${epochMs('"createdAt"')} AS "importedAt",
          (summary->>'imported')::int > 0 AS "addedVisits"
        FROM "Import" WHERE "storeId" = ${storeId}::uuid AND status = 'published' AND summary->>'lastDay' IS NOT NULL
        ORDER BY id`,
  );
}

async function countVisits(db: Db, store: Store, last: Day): Promise<number> {
  const [{ count }] = await selectRows(
    db,
    countRow,
    sql`SELECT count(*) FROM "Visit" v WHERE "storeId" = ${store.id}::uuid AND ${IS_COUNTED}
        AND day > ${last - STOPPED_AFTER_DAYS} AND day <= ${last}`,
  );
  return count;
}

async function hasPostingTakenOver(db: Db, store: Store, through: Day, today: Day): Promise<boolean> {
  if (today - through <= STOPPED_AFTER_DAYS) return false;
  // Once it has, a quiet fortnight does not hand back.
  if (awaitedFiles(store) === null || today - through > TAKE_OVER.days) return true;
  return (await countVisits(db, store, today - 1)) >= TAKE_OVER.share * (await countVisits(db, store, through));
}

/** Null if the store has no files, or if they only gave a start to the visits that are posted. */
export async function findAwaitedFiles(
  db: Db,
  store: Store,
  files: FileSpan[],
  today: Day,
): Promise<AwaitedFiles | null> {
  if (files.length === 0) return null;
  const newest = files.reduce((best, file) => (file.last > best.last ? file : best));
  const { last: through, importedAt } = newest;
  const importDay = store.dayAt(importedAt);
  const endOf = (file: FileSpan): Day => Math.min(file.last + 1, store.dayAt(file.importedAt));
  // Files that come on one day, as from two branches, are one delivery.
  const earlier = files.filter((file) => store.dayAt(file.importedAt) < importDay);
  const lateDays = earlier.length > 0 ? Math.min(importDay - Math.max(...earlier.map(endOf)), MOST_LATE_DAYS) : 0;
  const awaited = { through, end: endOf(newest), importedAt, lateDays };

  const posted = await db.visit.findFirst({
    where: { storeId: store.id, day: { gt: through - STOPPED_AFTER_DAYS }, importId: null, undoneAt: null },
    select: { day: true },
  });
  if (!posted) return { ...awaited, isOnlySource: true };
  const keepsImporting = lateDays > 0 && newest.addedVisits;
  if (!keepsImporting || (await hasPostingTakenOver(db, store, through, today))) return null;
  return { ...awaited, isOnlySource: false };
}

/** As found at the latest import, undo or start of a day, so that recording a visit pays nothing for it. */
export function awaitedFiles(store: Store): AwaitedFiles | null {
  return (store.row.awaitedFiles ?? null) as AwaitedFiles | null;
}

/** The first day whose visits are not all in. Counts of visits stop before it. */
export function dataEnd(store: Store, today: Day): Day {
  return Math.min(today, awaitedFiles(store)?.end ?? today);
}

/** The day as of which absence is judged. */
export function judgedOn(store: Store, today: Day): Day {
  const end = dataEnd(store, today);
  return today - end > LONGEST_WAIT_DAYS ? today : end;
}

/** The `dataThrough` of every report. */
export function dataThrough(store: Store, now: number): string | null {
  const through = awaitedFiles(store)?.through;
  return through !== undefined && through < store.dayAt(now) ? formatDay(through) : null;
}
