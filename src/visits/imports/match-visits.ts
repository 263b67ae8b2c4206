import { z } from "zod";
import { HOUR, MINUTE } from "../../platform/clock.js";
import { type Db, epochMs, selectRows, sql } from "../../platform/database/sql.js";
import { BARE_DATE_MINUTE, instantOf } from "../../platform/local-time.js";
import type { Store } from "../../stores/store.js";
import { IS_PUBLISHED } from "../counted-visits.js";
import type { Match } from "./match-customers.js";
import type { Repeat, TillAmount } from "./repeated-sales.js";

/** A stamp is given some time before or after the till rings the sale up, and the two clocks differ. */
const TABLET_WITHIN = HOUR;

const knownRow = z.object({
  place: z.int(),
  key: z.string(),
  customerId: z.int(),
  at: z.number(),
  isImported: z.boolean(),
  isUndone: z.boolean(),
  hasAmount: z.boolean(),
  hasTillAmount: z.boolean(),
});
/** A stored visit on the day of the match at `place`. */
type Known = z.output<typeof knownRow>;

/** A file's rows against what the store has. */
export interface Overlap {
  /** The visits that the store does not have. */
  fresh: Match[];
  /** For tablets' visits that have no amount. */
  amounts: TillAmount[];
  /** Of visits or amounts that an earlier file gave. */
  repeats: Repeat[];
}

function nearestOwn({ visit: { at }, member }: Match, visits: Known[]): Known | undefined {
  const [nearest] = visits.toSorted((a, b) => Math.abs(a.at - at) - Math.abs(b.at - at));
  return nearest?.customerId === member.id ? nearest : undefined;
}

/** A row's amount goes to the nearest visit that it repeats, unless a file has already given that sale. */
function amountFor(match: Match, repeated: Known[]): TillAmount[] {
  const { amount } = match.visit;
  if (amount === null || repeated.some(({ isImported }) => isImported)) return [];
  const nearest = nearestOwn(
    match,
    repeated.filter(({ isUndone }) => !isUndone),
  );
  return nearest && !nearest.hasAmount ? [{ key: nearest.key, amount }] : [];
}

function repeatOf(match: Match, repeated: Known[]): Repeat[] {
  const nearest = nearestOwn(match, repeated);
  return nearest?.isImported || nearest?.hasTillAmount ? [{ key: nearest.key, amount: match.visit.amount }] : [];
}

/**
 * Leaves out the visits that the store already has: the same customer on the same day, in the same minute of another
 * file or near a tablet's visit. A bare date on either side matches the whole day. An undone visit matches too, so
 * that an import does not bring it back.
 */
export async function withoutOverlap(db: Db, store: Store, matches: Match[]): Promise<Overlap> {
  const [places, customers, days]: number[][] = [[], [], []];
  for (const [place, { visit, member, twins }] of matches.entries()) {
    for (const customer of [member, ...twins]) {
      if (!customer.isKnown || customer.id === null) continue;
      places.push(place);
      customers.push(customer.id);
      days.push(visit.day);
    }
  }
  if (places.length === 0) return { fresh: matches, amounts: [], repeats: [] };
  const sameDay = await selectRows(
    db,
    knownRow,
    sql`SELECT place, v.* FROM unnest(${places}::int[], ${customers}::int[], ${days}::int[]) r(place, customer, day), LATERAL (
          SELECT ${epochMs("at")} AS at, "importId" IS NOT NULL AS "isImported", key, "customerId",
            "undoneAt" IS NOT NULL AS "isUndone", amount IS NOT NULL AS "hasAmount",
            amount IS NOT NULL AND "tillImportId" IS NOT NULL AS "hasTillAmount"
          FROM "Visit" v
          WHERE "customerId" = r.customer AND v.day = r.day AND ${IS_PUBLISHED} OFFSET 0) v`,
  );
  const known = new Map<number, Known[]>();
  for (const old of sameDay) {
    const { at, day } = matches[old.place].visit;
    const bare = instantOf(day, BARE_DATE_MINUTE, store.zone);
    const isNear = old.isImported
      ? Math.floor(old.at / MINUTE) === Math.floor(at / MINUTE)
      : Math.abs(old.at - at) <= TABLET_WITHIN;
    if (isNear || at === bare || old.at === bare) known.set(old.place, [...(known.get(old.place) ?? []), old]);
  }
  return {
    fresh: matches.filter((_, place) => !known.has(place)),
    amounts: [...known].flatMap(([place, repeated]) => amountFor(matches[place], repeated)),
    repeats: [...known].flatMap(([place, repeated]) => repeatOf(matches[place], repeated)),
  };
}
