import type { Grant } from "../customers/consent/ledger.js";
import { grantConsent } from "../customers/consent/ledger.js";
import { preferAgreeingNumber } from "../customers/consent/opt-outs.js";
import type { FoundCustomer } from "../customers/find-customers.js";
import { FoundCustomers } from "../customers/find-customers.js";
import { markStale, wakeRecompute } from "../forecast/stale-marks.js";
import type { Prisma } from "../generated/prisma/client.js";
import type { Day } from "../model/day.js";
import type { App } from "../platform/app.js";
import { perApp } from "../platform/app.js";
import { Batcher } from "../platform/batching.js";
import type { Db } from "../platform/database/sql.js";
import { idRow, raw, records, retryingRaces, selectRows, sql, timestamp } from "../platform/database/sql.js";
import { Refusal } from "../platform/errors.js";
import type { NewEvent } from "../stores/events.js";
import { insertEvents, rewardEvents } from "../stores/events.js";
import { lockStores } from "../stores/store.js";
import { termsOf } from "../stores/terms.js";
import type { KeyedRow } from "./caller-keys.js";
import { findKeyed, judgeKey } from "./caller-keys.js";
import type { Balance, Card } from "./card.js";
import { addStamps, cardOf } from "./card.js";
import { recountCards } from "./counted-visits.js";
import { rematchSales } from "./matching.js";
import type { Visit } from "./posted-visit.js";
import { refusalIfErased, termsIndexOf } from "./posted-visit.js";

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

const COMMIT_SIZE = 500;
/** When visits overlap, a short rest makes the next commit larger, and leaves the database time to recompute. */
const restMs = (visits: number): number => (visits > 2 ? 4 : 0);
const MOST_WAITING = 20_000;

/** For each visit: the sale to store, the one that it repeats, or why it is refused. */
async function sortOut(
  tx: Db,
  visits: Visit[],
  customers: FoundCustomers,
  now: number,
): Promise<({ sale: KeyedRow<"Visit"> | Sale; isNew: boolean } | Refusal)[]> {
  const stored = await findKeyed(tx, "Visit", visits);
  const storedByKey = new Map<string, KeyedRow<"Visit">[]>();
  const outcomes = [];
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
    else {
      const terms = termsIndexOf(store, posted, now);
      const sale: Sale = {
        ...verdict,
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

/** Puts the sales' stamps on the cards in memory, and tells what happened. */
function stampCards(sales: Sale[], holders: FoundCustomer[], now: number): NewEvent[] {
  return sales.flatMap(({ posted: { store, stamps }, key, terms, customerId }, index) => {
    const customer = holders[index];
    const before = cardOf(store, customer);
    customer.stampsEarned = addStamps(customer.stampsEarned, terms, stamps);
    const recorded: NewEvent = {
      storeId: store.id,
      type: "visit.recorded",
      at: now,
      data: { customerId, visitId: key },
    };
    return [recorded, ...rewardEvents(store, customerId, before, cardOf(store, customer), now)];
  });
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
async function insertSales(tx: Db, sales: Sale[], holders: FoundCustomer[], events: NewEvent[]): Promise<number[]> {
  const rows = sales.map(({ posted: { store, given, amount, stamps }, at, ...sale }) => ({
    ...sale,
    storeId: store.id,
    at: timestamp(at),
    hasTime: given !== "date",
    amount,
    stamps,
  }));
  const cards = [...new Set(holders)];
  const storeIds = [...new Set(rows.map(({ storeId }) => storeId))];
  // Neither the update nor the look for a file's sale has a join that could be planned badly on a table that has outgrown its statistics.
  const inFiles = await selectRows(
    tx,
    idRow,
    sql`SELECT DISTINCT "customerId" AS id FROM sold WHERE EXISTS (SELECT FROM "Import" WHERE "storeId" = ANY(${storeIds}::uuid[]))
          AND EXISTS (SELECT FROM "Visit" WHERE "customerId" = sold."customerId" AND day = sold.day AND "importId" IS NOT NULL OFFSET 0)`,
    sql`WITH sold AS (INSERT INTO "Visit" (${SALE_NAMES}) SELECT * FROM ${records(rows, SALE_TYPES)} RETURNING "customerId", "storeId", day),
      stamped AS (
        UPDATE "Customer" SET "stampsEarned" = (${JSON.stringify(Object.fromEntries(cards.map(({ id, stampsEarned }) => [id, `{${stampsEarned}}`])))}::jsonb ->> id::text)::int[]
        WHERE id = ANY(ARRAY(SELECT "customerId" FROM sold))
      ), marked AS (${markStale(sql`SELECT "customerId", "storeId", min(day) FROM sold GROUP BY 1, 2`)}),
      told AS (${insertEvents(events)})`,
  );
  return inFiles.map(({ id }) => id);
}

async function storeVisits(app: App, tx: Db, arrived: Visit[]): Promise<(RecordedVisit | Refusal)[]> {
  const locked = await lockStores(app, tx, [...new Set(arrived.map(({ store }) => store.id))]);
  const stores = new Map(locked.map((store) => [store.id, store]));
  const now = app.clock.now();
  // The settings may have changed while a visit waited for its commit.
  const visits = arrived.map((visit) => ({
    ...visit,
    store: stores.get(visit.store.id) ?? visit.store,
    mayBeLate: visit.given !== "nothing",
  }));
  const customers = await FoundCustomers.load(tx, visits);
  const outcomes = await sortOut(tx, visits, customers, now);
  const sales = outcomes.flatMap((outcome) =>
    outcome instanceof Refusal || !outcome.isNew ? [] : (outcome.sale as Sale),
  );

  const holders = await customers.admit(
    app,
    tx,
    sales.map(({ posted }) => posted),
    now,
  );
  for (const [index, sale] of sales.entries()) sale.customerId = holders[index].id;
  const balances = new Map<number, Balance>(holders.map((customer) => [customer.id, customer]));
  await recordConsent(app, tx, sales, customers, now);
  const inFiles = sales.length > 0 ? await insertSales(tx, sales, holders, stampCards(sales, holders, now)) : [];
  const rematched = inFiles.length > 0 ? await rematchSales(tx, inFiles) : [];
  for (const balance of rematched.length > 0 ? await recountCards(tx, rematched) : [])
    balances.set(balance.id, balance);

  const unread = outcomes.flatMap((outcome) =>
    outcome instanceof Refusal || balances.has(outcome.sale.customerId) ? [] : outcome.sale.customerId,
  );
  for (const customer of unread.length > 0 ? await tx.customer.findMany({ where: { id: { in: unread } } }) : [])
    balances.set(customer.id, customer);
  return outcomes.map((outcome, index) => {
    if (outcome instanceof Refusal) return outcome;
    const { customerId, day } = outcome.sale;
    return {
      isNew: outcome.isNew,
      customerId,
      day,
      card: cardOf(visits[index].store, balances.get(customerId) as Balance),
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
