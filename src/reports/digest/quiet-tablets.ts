import { type Day, formatDay } from "../../model/day.js";
import { type Db, selectRows, sql } from "../../platform/database/sql.js";
import type { Store } from "../../stores/store.js";
import type { Week } from "./schema.js";

const DAYS_BACK = 35;
const LEAST_SILENT_DAYS = 2;

/** At random, a tablet that was due this many visits sees none less than once in a hundred times. */
const LEAST_MISSED_VISITS = 5;

/** The tablets that posted visits in the five weeks before `end`, and have since been silent too long for chance. */
export async function findQuietTablets(db: Db, store: Store, end: Day): Promise<Week["quietTablets"]> {
  const tablets = await db.tablet.findMany({ where: { storeId: store.id, revokedAt: null }, orderBy: { name: "asc" } });
  const uses = new Map<string, { first: Day; last: Day; visits: number }>();
  // Through `end` itself, since a tablet that has stamped today is not quiet.
  const days = Array.from({ length: DAYS_BACK + 1 }, (_, offset) => end - DAYS_BACK + offset);
  for (const day of tablets.length > 0 ? days : []) {
    const posted = await selectRows<{ id: string; count: number }>(
      db,
      sql`SELECT "tabletId" AS id, count(*) FROM "Visit" WHERE "storeId" = ${store.id}::uuid AND day = ${day} GROUP BY 1`,
    );
    for (const { id, count } of posted) {
      const { first = day, visits = 0 } = uses.get(id) ?? {};
      uses.set(id, { first, last: day, visits: visits + count });
    }
  }
  // Only declared closures excuse a silence: a shop's one tablet failing looks just like the shop being shut.
  const openDays = (from: Day, through: Day): number =>
    days.filter((day) => day >= from && day <= through && !store.isClosedOn(day)).length;
  return tablets.flatMap(({ id, name }) => {
    const use = uses.get(id);
    if (!use) return [];
    const silent = openDays(use.last + 1, end - 1);
    const missed = (silent * use.visits) / Math.max(1, openDays(use.first, use.last));
    return silent >= LEAST_SILENT_DAYS && missed >= LEAST_MISSED_VISITS ? { name, lastVisit: formatDay(use.last) } : [];
  });
}
