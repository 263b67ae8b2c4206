import { z } from "zod";
import { findErased } from "../customers/aliases.js";
import { type Grant, grantConsent } from "../customers/consent/ledger.js";
import { markStale, wakeRecompute } from "../forecast/stale-marks.js";
import type { Day } from "../model/day.js";
import { type App, perApp } from "../platform/app.js";
import { Batcher } from "../platform/batching.js";
import { MINUTE } from "../platform/clock.js";
import { type Db, epochMs, records, retryingRaces, selectRows, sql, timestamp } from "../platform/database/sql.js";
import { Refusal } from "../platform/errors.js";
import { type Card, cardOf } from "./cards.js";
import type { Visit } from "./posted-visit.js";

const storedRow = z.object({
  isNew: z.boolean(),
  customerId: z.int(),
  at: z.number(),
  day: z.int(),
  fingerprint: z.int().nullable(),
  /** On the customer's card after this commit. */
  stamps: z.int(),
  rewardsRedeemed: z.int(),
});
type StoredVisit = z.output<typeof storedRow>;

const COLUMNS = {
  n: "int",
  storeId: "uuid",
  key: "text",
  phone: "text",
  at: "timestamp",
  day: "int",
  amount: "int",
  stamps: "int",
  fingerprint: "int",
  tabletId: "uuid",
};

/**
 * Stores the visits whose keys are new, stamps the cards and marks the customers stale, all in one statement.
 * Answers for each visit in order, with the stored one where the key was taken. Keys must be distinct.
 */
function insertVisits(db: Db, visits: readonly Visit[], now: number): Promise<StoredVisit[]> {
  const rows = visits.map(({ store, key, phone, at, day, amount, stamps, fingerprint, tabletId }, n) => {
    return { n, storeId: store.id, key, phone, at: timestamp(at), day, amount, stamps, fingerprint, tabletId };
  });
  // LIMIT keeps the planner to one index probe for each visit, whatever it believes of the tables' sizes.
  const steps = sql`
    WITH posted AS (
      SELECT r.*, old."customerId" AS "oldCustomer", old.at AS "oldAt", old.day AS "oldDay", old.fingerprint AS "oldPrint"
      FROM ${records(rows, COLUMNS)}
      LEFT JOIN LATERAL (SELECT * FROM "Visit" WHERE "storeId" = r."storeId" AND key = r.key LIMIT 1) old ON true
    ), stamped AS (
      INSERT INTO "Customer" AS c (id, "storeId", phone, stamps, "createdAt")
      SELECT
        -- Naming the id of a known customer spares the sequence a number for every visit.
        coalesce((SELECT id FROM "Customer" WHERE "storeId" = p."storeId" AND phone = p.phone), nextval('"Customer_id_seq"')),
        "storeId", phone, sum(stamps), ${timestamp(now)}::timestamp
      FROM posted p WHERE "oldCustomer" IS NULL GROUP BY "storeId", phone ORDER BY "storeId", phone
      ON CONFLICT ("storeId", phone) DO UPDATE SET stamps = c.stamps + excluded.stamps
      RETURNING id, "storeId", phone, stamps, "rewardsRedeemed"
    ), fresh AS (
      SELECT p.*, c.id, c.stamps AS card, c."rewardsRedeemed"
      -- Every row has its match. A FULL JOIN cannot be planned as a nested loop, which would compare every pair.
      FROM (SELECT * FROM posted WHERE "oldCustomer" IS NULL) p FULL JOIN stamped c USING ("storeId", phone)
    ), stored AS (
      INSERT INTO "Visit" ("storeId", key, "customerId", at, day, amount, stamps, fingerprint, "tabletId")
      SELECT "storeId", key, id, at, day, amount, stamps, fingerprint, "tabletId" FROM fresh
    ), marked AS (${markStale(sql`SELECT id, "storeId", min(day) FROM fresh GROUP BY id, "storeId"`)})`;
  return selectRows(
    db,
    storedRow,
    sql`SELECT n, true AS "isNew", id AS "customerId", ${epochMs("at")} AS at, day, fingerprint, card AS stamps, "rewardsRedeemed"
        FROM fresh
        UNION ALL
        SELECT n, false, c.id, ${epochMs(`"oldAt"`)}, "oldDay", "oldPrint", c.stamps, c."rewardsRedeemed"
        FROM posted p, LATERAL (SELECT * FROM "Customer" WHERE id = p."oldCustomer" LIMIT 1) c
        WHERE "oldCustomer" IS NOT NULL
        ORDER BY n`,
    steps,
  );
}

/** A visit that is posted as it happens is spared the look-up. */
const LATE = MINUTE;

/** The visits that waited on a tablet while their customer was erased. Storing one would bring the number back. */
async function erasedSince(db: Db, visits: readonly Visit[], now: number): Promise<Set<Visit>> {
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
