import { type Card, cardOf } from "../cards/card.js";
import { type Grant, grantConsent } from "../consent/grant.js";
import type { Day } from "../model/day.js";
import { type App, perApp } from "../platform/app.js";
import { Batcher } from "../platform/batching.js";
import { type Db, retryingRaces } from "../platform/database/sql.js";
import { Refusal } from "../platform/errors.js";
import { wakeRecompute } from "../stores/stale-customers.js";
import { erasedSince } from "./erased-since.js";
import { insertVisits, type StoredVisit } from "./insert-visits.js";
import type { Visit } from "./visit.js";

export interface RecordedVisit {
  isNew: boolean;
  customerId: number;
  day: Day;
  card: Card;
}

const COMMIT_SIZE = 500;

/** When visits overlap, a short rest makes the next commit larger, and leaves the database time to recompute. */
const restMs = (visits: number): number => (visits > 2 ? 4 : 0);

const MOST_WAITING = 20_000;

async function storeWithConsent(db: Db, visits: Visit[], now: number): Promise<StoredVisit[]> {
  const stored = await insertVisits(db, visits, now);
  const grants = visits.flatMap(({ store, smsConsent, at, tabletId, key }, index): Grant[] => {
    const { isNew, customerId } = stored[index];
    return isNew && smsConsent
      ? [{ store, customerId, at: Math.min(at, now), source: "visit", tabletId, visitKey: key }]
      : [];
  });
  await grantConsent(db, grants, { confirmAt: now });
  return stored;
}

async function commit(app: App, visits: Visit[]): Promise<(StoredVisit | "erased")[]> {
  const now = app.clock.now();
  const erased = await erasedSince(app.db, visits, now);
  // Of two visits under one key, the first is stored and the second is answered as its repeat.
  const firsts: Visit[] = [];
  const placeByKey = new Map<string, number>();
  const places = visits.map((visit) => {
    if (erased.has(visit)) return null;
    const key = visit.store.id + visit.key;
    const place = placeByKey.get(key) ?? firsts.push(visit) - 1;
    placeByKey.set(key, place);
    return place;
  });
  const stored = await retryingRaces(() =>
    firsts.some((visit) => visit.smsConsent)
      ? app.db.$transaction((tx) => storeWithConsent(tx, firsts, now))
      : insertVisits(app.db, firsts, now),
  );
  wakeRecompute(
    app,
    stored.filter(({ isNew }) => isNew).map(({ customerId }) => customerId),
  );
  return places.map((place, index) => {
    if (place === null) return "erased";
    return firsts[place] === visits[index] ? stored[place] : { ...stored[place], isNew: false };
  });
}

const commits = perApp((app) => new Batcher((visits: Visit[]) => commit(app, visits), { size: COMMIT_SIZE, restMs }));

/** Resolves once the visit is on disk. Visits that arrive together share a commit. */
export async function recordVisit(app: App, visit: Visit): Promise<RecordedVisit> {
  if (commits(app).backlog >= MOST_WAITING)
    throw new Refusal("Too many visits are waiting. Try again shortly.", "too-many");
  const stored = await commits(app).add(visit);
  if (stored === "erased") {
    throw new Refusal("This customer was erased after the visit, so it is not stored.", "conflict", "erased");
  }
  const isSame = stored.fingerprint === visit.fingerprint && (!visit.isTimed || stored.at === visit.at);
  if (!stored.isNew && !isSame) {
    throw new Refusal(`The id ${visit.key} belongs to another visit. Give each visit its own.`, "conflict");
  }
  return { isNew: stored.isNew, customerId: stored.customerId, day: stored.day, card: cardOf(visit.store, stored) };
}
