import { type Grant, grantConsent } from "../customers/consent/ledger.js";
import { preferAgreeingNumber } from "../customers/consent/opt-outs.js";
import { type FoundCustomer, FoundCustomers } from "../customers/find-customers.js";
import { markStale, wakeRecompute } from "../forecast/stale-marks.js";
import type { Prisma } from "../generated/prisma/client.js";
import type { Day } from "../model/day.js";
import { type App, perApp } from "../platform/app.js";
import { Batcher } from "../platform/batching.js";
import { type Db, idRow, raw, records, retryingRaces, selectRows, sql, timestamp } from "../platform/database/sql.js";
import { Refusal } from "../platform/errors.js";
import { insertEvents, type NewEvent, recordEvents, rewardEvents } from "../stores/events.js";
import { lockStores, type Store } from "../stores/store.js";
import { termsOf } from "../stores/terms.js";
import { findKeyed, judgeKey, type KeyedRow } from "./caller-keys.js";
import { addStamps, type Balance, type Card, cardOf } from "./card.js";
import { recountCards } from "./counted-visits.js";
import { rematchSales } from "./matching.js";
import { refusalIfErased, termsIndexOf, unknownMember, type Visit } from "./posted-visit.js";

export interface RecordedVisit {
  isNew: boolean;
  customerId: number;
  day: Day;
  card: Card;
}

/** A sale that is to be stored. */
interface Sale extends KeyedRow<"Visit"> {
  posted: Visit;
  callerKey: string | null;
  terms: number;
  repeatsConsentOf: string | null;
}

type Outcome = { isNew: true; sale: Sale } | { isNew: false; sale: KeyedRow<"Visit"> } | Refusal;

const COMMIT_SIZE = 500;
/** When visits overlap, a short rest makes the next commit larger, and leaves the database time to recompute. */
const restMs = (visits: number): number => (visits > 2 ? 4 : 0);
const MOST_WAITING = 20_000;

/** For each visit: the sale to store, the one that it repeats, or why it is refused. */
async function sortOut(tx: Db, visits: Visit[], customers: FoundCustomers, now: number): Promise<Outcome[]> {
  const stored = await findKeyed(tx, "Visit", visits);
  const storedByKey = new Map<string, KeyedRow<"Visit">[]>();
  const outcomes: Outcome[] = [];
  for (const [index, posted] of visits.entries()) {
    const { store, key, tabletId, at, given, day, fingerprint } = posted;
    // The same id may come twice in one commit.
    const earlier = storedByKey.get(store.id + key) ?? stored[index];
    storedByKey.set(store.id + key, earlier);
    const act = { store, key, tabletId, exactTime: given === "time" ? at : null };
    const verdict = await judgeKey(
      tx,
      act,
      earlier,
      (row) => row.fingerprint === fingerprint && (given === "nothing" || row.at === at),
    );
    const erased = refusalIfErased(store, posted, customers.erasedAt(posted));
    if (verdict instanceof Refusal) outcomes.push(verdict);
    else if ("repeats" in verdict) outcomes.push({ sale: verdict.repeats, isNew: false });
    else if (erased) outcomes.push(erased);
    else if (posted.knownOnly && !customers.find(posted)) outcomes.push(unknownMember());
    else {
      const terms = termsIndexOf(store, posted, now);
      const sale: Sale = {
        key: verdict.key,
        callerKey: verdict.callerKey,
        posted,
        tabletId,
        at,
        day,
        fingerprint,
        terms,
        customerId: 0,
        repeatsConsentOf: null,
      };
      earlier.push(sale);
      outcomes.push({ sale, isNew: true });
    }
  }
  return outcomes;
}

/** A yes holds only for the number that it came with, and only while that is the customer's. */
async function recordConsent(app: App, tx: Db, sales: Sale[], customers: FoundCustomers, now: number): Promise<void> {
  const agreeing: Sale[] = [];
  const grants: Grant[] = [];
  for (const sale of sales) {
    const { posted, customerId, key } = sale;
    const { store, phone, tabletId } = posted;
    const standing = posted.smsConsent && customers.standingOfPhone(posted);
    if (!phone || !standing || standing === "former") continue;
    if (standing === "second")
      await preferAgreeingNumber(app, tx, store, customers.find(posted) as FoundCustomer, phone);
    const terms = posted.consentTerms ?? termsOf(store, sale.terms);
    grants.push({
      store,
      customerId,
      phone,
      at: Math.min(sale.at, now),
      source: "visit",
      tabletId,
      visitKey: key,
      terms,
    });
    agreeing.push(sale);
  }
  const repeated = await grantConsent(tx, grants, now, { confirm: true });
  for (const [index, sale] of agreeing.entries()) sale.repeatsConsentOf = repeated[index];
}

/** Puts the sales' stamps on the cards in memory. Returns each card as it was before. */
function stampCards(sales: Sale[], holders: FoundCustomer[]): Map<number, [Store, Card]> {
  const before = new Map<number, [Store, Card]>();
  for (const [index, { posted, terms }] of sales.entries()) {
    const customer = holders[index];
    if (!before.has(customer.id)) before.set(customer.id, [posted.store, cardOf(posted.store, customer)]);
    customer.stampsEarned = addStamps(customer.stampsEarned, terms, posted.stamps);
  }
  return before;
}

const SALE_TYPES = {
  storeId: "uuid",
  key: "text",
  callerKey: "text",
  customerId: "int",
  at: "timestamp",
  hasTime: "boolean",
  day: "int",
  amount: "int",
  stamps: "int",
  terms: "int",
  fingerprint: "int",
  tabletId: "uuid",
  repeatsConsentOf: "text",
} satisfies { [Column in keyof Prisma.VisitCreateManyInput]?: string };
const SALE_NAMES = raw(
  Object.keys(SALE_TYPES)
    .map((name) => `"${name}"`)
    .join(),
);

/**
 * Stores the sales, their cards and their events, and marks the customers stale, all in one statement. Returns the
 * customers for whom a file has a sale on the same day.
 */
async function insertSales(tx: Db, sales: Sale[], holders: FoundCustomer[], now: number): Promise<number[]> {
  // Field by field, since spreading is what this path would spend most of its time on.
  const rows = sales.map(({ posted, key, callerKey, customerId, terms, repeatsConsentOf }) => ({
    storeId: posted.store.id,
    key,
    callerKey,
    customerId,
    at: timestamp(posted.at),
    hasTime: posted.given !== "date",
    day: posted.day,
    amount: posted.amount,
    stamps: posted.stamps,
    terms,
    fingerprint: posted.fingerprint,
    tabletId: posted.tabletId,
    repeatsConsentOf,
  }));
  const cards = JSON.stringify(Object.fromEntries(holders.map(({ id, stampsEarned }) => [id, `{${stampsEarned}}`])));
  const events = rows.map(
    ({ storeId, customerId, key }): NewEvent => ({
      storeId,
      type: "visit.recorded",
      at: now,
      data: { customerId, visitId: key },
    }),
  );
  const storeIds = [...new Set(rows.map(({ storeId }) => storeId))];
  // It has no joins, which could be planned badly on a table that has outgrown its statistics.
  const inFiles = await selectRows(
    tx,
    idRow,
    sql`SELECT DISTINCT "customerId" AS id FROM sold WHERE EXISTS (SELECT FROM "Import" WHERE "storeId" = ANY(${storeIds}::uuid[]))
          AND EXISTS (SELECT FROM "Visit" WHERE "customerId" = sold."customerId" AND day = sold.day AND "importId" IS NOT NULL OFFSET 0)`,
    sql`WITH sold AS (INSERT INTO "Visit" (${SALE_NAMES}) SELECT * FROM ${records(rows, SALE_TYPES)} RETURNING "customerId", "storeId", day),
      stamped AS (
        UPDATE "Customer" SET "stampsEarned" = (${cards}::jsonb ->> id::text)::int[]
        WHERE id = ANY(ARRAY(SELECT "customerId" FROM sold))
      ), marked AS (${markStale(sql`SELECT "customerId", "storeId", min(day) FROM sold GROUP BY 1, 2`)}),
      told AS (${insertEvents(events)})`,
  );
  return inFiles.map(({ id }) => id);
}

async function storeVisits(app: App, tx: Db, visits: Visit[]): Promise<(RecordedVisit | Refusal)[]> {
  const locked = await lockStores(app, tx, [...new Set(visits.map(({ store }) => store.id))]);
  const stores = new Map(locked.map((store) => [store.id, store]));
  const now = app.clock.now();
  // The settings may have changed while a visit waited for its commit.
  for (const visit of visits) visit.store = stores.get(visit.store.id) ?? visit.store;
  const customers = await FoundCustomers.load(tx, visits);
  const outcomes = await sortOut(tx, visits, customers, now);
  const sales = outcomes.flatMap((outcome) => (outcome instanceof Refusal || !outcome.isNew ? [] : outcome.sale));

  const holders = await customers.admit(
    app,
    tx,
    sales.map(({ posted }) => posted),
    now,
  );
  for (const [index, sale] of sales.entries()) sale.customerId = holders[index].id;
  await recordConsent(app, tx, sales, customers, now);
  const cardsBefore = stampCards(sales, holders);
  const inFiles = sales.length > 0 ? await insertSales(tx, sales, holders, now) : [];
  const recounted = await recountCards(tx, await rematchSales(tx, inFiles));
  // A repeat belongs to whoever has the visit now.
  const repeaters = outcomes.flatMap((outcome) =>
    outcome instanceof Refusal || outcome.isNew ? [] : outcome.sale.customerId,
  );
  const unchanged = repeaters.length > 0 ? await tx.customer.findMany({ where: { id: { in: repeaters } } }) : [];
  const balances = new Map<number, Balance>(
    [...holders, ...recounted, ...unchanged].map((balance) => [balance.id, balance]),
  );
  const cardNow = (store: Store, customerId: number): Card => cardOf(store, balances.get(customerId) as Balance);
  await recordEvents(
    tx,
    [...cardsBefore].flatMap(([id, [store, before]]) => rewardEvents(store, id, before, cardNow(store, id), now)),
  );
  return outcomes.map((outcome, index) => {
    if (outcome instanceof Refusal) return outcome;
    const { customerId, day } = outcome.sale;
    return {
      isNew: outcome.isNew,
      customerId,
      day,
      card: cardNow(visits[index].store, customerId),
    };
  });
}

async function commit(app: App, visits: Visit[]): Promise<(RecordedVisit | Refusal)[]> {
  const outcomes = await retryingRaces(() => app.db.$transaction((tx) => storeVisits(app, tx, visits)));
  wakeRecompute(
    app,
    outcomes.flatMap((outcome) => (outcome instanceof Refusal || !outcome.isNew ? [] : outcome.customerId)),
  );
  return outcomes;
}

const commits = perApp((app) => new Batcher((visits: Visit[]) => commit(app, visits), { size: COMMIT_SIZE, restMs }));

/** Resolves once the visit is on disk. Visits that arrive together share a commit. */
export async function recordVisit(app: App, visit: Visit): Promise<RecordedVisit> {
  if (commits(app).backlog >= MOST_WAITING)
    throw new Refusal("Too many visits are waiting. Try again shortly.", "too-many");
  const outcome = await commits(app).add(visit);
  if (outcome instanceof Refusal) throw outcome;
  return outcome;
}
