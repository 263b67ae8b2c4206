import { findErased } from "../customers/aliases.js";
import { MINUTE } from "../platform/clock.js";
import type { Db } from "../platform/database/sql.js";
import type { Visit } from "./visit.js";

/** A visit that is posted as it happens is spared the look-up. */
const LATE = MINUTE;

/** The visits that waited on a tablet while their customer was erased. Storing one would bring the number back. */
export async function erasedSince(db: Db, visits: readonly Visit[], now: number): Promise<Set<Visit>> {
  const late = visits.filter(({ at }) => at < now - LATE);
  const erased = new Set<Visit>();
  for (const storeId of new Set(late.map(({ store }) => store.id))) {
    const own = late.filter(({ store }) => store.id === storeId);
    const erasures = await findErased(
      db,
      storeId,
      "phone",
      own.map(({ phone }) => phone),
    );
    const erasedAt = new Map(erasures.map(({ value, at }) => [value, at]));
    for (const visit of own) if (visit.at <= (erasedAt.get(visit.phone) ?? -Infinity)) erased.add(visit);
  }
  return erased;
}
