import { HOUR, MINUTE } from "../../platform/clock.js";
import { type Db, epochMs, selectRows, sql } from "../../platform/database/sql.js";
import { BARE_DATE_MINUTE, instantOf } from "../../platform/local-time.js";
import type { Store } from "../../stores/store.js";
import { IS_PUBLISHED } from "../../visits/counted.js";
import type { Match } from "./roster.js";

/** A stamp is given some time before or after the till rings the sale up, and the two clocks differ. */
const TABLET_WITHIN = HOUR;

/**
 * Leaves out the visits that the store already has: the same customer on the same day, in the same minute of another
 * file or near a tablet's visit. A bare date on either side matches the whole day. An undone visit matches too, so
 * that an import does not bring it back.
 */
export async function withoutOverlap(db: Db, store: Store, matches: Match[]): Promise<Match[]> {
  const [places, customers, days]: number[][] = [[], [], []];
  for (const [place, { visit, member, twins }] of matches.entries()) {
    for (const customer of [member, ...twins]) {
      if (!customer.isKnown || customer.id === null) continue;
      places.push(place);
      customers.push(customer.id);
      days.push(visit.day);
    }
  }
  if (places.length === 0) return matches;
  const sameDay = await selectRows<{ place: number; at: number; isImported: boolean }>(
    db,
    sql`SELECT place, v.* FROM unnest(${places}::int[], ${customers}::int[], ${days}::int[]) r(place, customer, day), LATERAL (
          SELECT ${epochMs("at")} AS at, "importId" IS NOT NULL AS "isImported" FROM "Visit" v
          WHERE "customerId" = r.customer AND v.day = r.day AND ${IS_PUBLISHED} OFFSET 0) v`,
  );
  const known = new Set<number>();
  for (const old of sameDay) {
    const { at, day } = matches[old.place].visit;
    const bare = instantOf(day, BARE_DATE_MINUTE, store.zone);
    const isNear = old.isImported
      ? Math.floor(old.at / MINUTE) === Math.floor(at / MINUTE)
      : Math.abs(old.at - at) <= TABLET_WITHIN;
    if (isNear || at === bare || old.at === bare) known.add(old.place);
  }
  return matches.filter((_, place) => !known.has(place));
}
