import { withdrawConsentOfVisit } from "../customers/consent/ledger.js";
import { type FoundCustomer, FoundCustomers, findCustomer } from "../customers/find-customers.js";
import type { Naming } from "../customers/identities.js";
import { markCustomersStale, WHOLE_HISTORY, wakeRecompute } from "../forecast/stale-marks.js";
import type { Day } from "../model/day.js";
import type { App } from "../platform/app.js";
import type { Db } from "../platform/database/sql.js";
import { found, Refusal } from "../platform/errors.js";
import { type NewEvent, recordEvents, rewardEvents } from "../stores/events.js";
import { type Store, withStoreLocked } from "../stores/store.js";
import { termsIndexAt } from "../stores/terms.js";
import { findKeyed, findMeant, judgeKey, type KeyedAct, type KeyedRow } from "./caller-keys.js";
import { addStamps, type Card, cardOf, NO_STAMPS } from "./card.js";
import { recountCards } from "./counted-visits.js";
import { rematchSales } from "./matching.js";
import { type DoneAt, refusalIfErased, termsIndexOf, unknownMember } from "./posted-visit.js";

// What else changes a card: a paper card carried over, a reward redeemed, and the undoing of either or of a visit.

export interface CardResult {
  /** False for a repeat of a request that was already carried out. */
  isNew: boolean;
  card: Card;
}

interface CardRequest {
  key: string;
  tabletId: string | null;
}

/** Whose card it is, and what happened to it. Nothing happens for a repeat. */
interface CardChange {
  customerId: number;
  events: NewEvent[];
  /** The earliest day whose visits changed. */
  sinceDay?: Day;
}

/** Changes a card's ledger with the store locked, so that two tablets take turns, and adds the card up again. */
async function changeCard(
  app: App,
  storeId: string,
  change: (tx: Db, store: Store, now: number) => Promise<CardChange>,
): Promise<CardResult> {
  const { customerId, ...result } = await withStoreLocked(app, storeId, async (tx, store, now) => {
    const { customerId, events, sinceDay } = await change(tx, store, now);
    const [balance] = await recountCards(tx, [customerId]);
    await recordEvents(tx, events);
    if (events.length > 0) await markCustomersStale(tx, [customerId], sinceDay);
    return { customerId, isNew: events.length > 0, card: cardOf(store, balance) };
  });
  wakeRecompute(app, [customerId]);
  return result;
}

/** Someone whom the store has never seen has an empty card. */
export async function findCard(app: App, naming: Naming, knownOnly?: boolean | null): Promise<Card> {
  const customer = await findCustomer(app.db, naming);
  if (knownOnly && !customer) throw unknownMember();
  return cardOf(naming.store, customer ?? NO_STAMPS);
}

/** The keys to store an entry under, or null if it is there already. */
async function keysOfEntry(
  tx: Db,
  act: KeyedAct,
  saysTheSame: (entry: KeyedRow<"CardEntry">) => boolean,
): Promise<{ key: string; callerKey: string | null } | null> {
  const [stored] = await findKeyed(tx, "CardEntry", [act]);
  const verdict = await judgeKey(tx, act, stored, saysTheSame);
  if (verdict instanceof Refusal) throw verdict;
  return "repeats" in verdict ? null : verdict;
}

/** Carries over a paper card's stamps. They are no visit, so the forecast ignores them. */
export function addOpeningBalance(
  app: App,
  naming: Naming,
  request: CardRequest & DoneAt & { knownOnly?: boolean | null },
  stamps: number,
): Promise<CardResult> {
  return changeCard(app, naming.store.id, async (tx, store, now) => {
    const { at, given, tabletId } = request;
    const customers = await FoundCustomers.load(tx, [{ ...naming, mayBeLate: true }]);
    const known = customers.find(naming);
    const act = { ...request, store, exactTime: given === "time" ? at : null };
    const keys = await keysOfEntry(
      tx,
      act,
      (entry) => entry.customerId === known?.id && entry.kind === "opening" && entry.stamps === stamps,
    );
    if (!keys) return { customerId: (known as FoundCustomer).id, events: [] };
    // With no time it may have waited for any length of it, so it takes a visit to bring an erased customer back.
    const erased = refusalIfErased(
      store,
      given === "nothing" && !known ? { at: 0, given: "time" } : request,
      customers.erasedAt(naming),
    );
    if (erased) throw erased;
    if (request.knownOnly && !known) throw unknownMember();

    const [customer] = await customers.admit(app, tx, [naming], now);
    const { id: customerId, storeId } = customer;
    const terms = termsIndexOf(store, request, now);
    await tx.cardEntry.create({
      data: { ...keys, storeId, customerId, kind: "opening", stamps, terms, at: new Date(Math.min(at, now)), tabletId },
    });
    const after = cardOf(store, { ...customer, stampsEarned: addStamps(customer.stampsEarned, terms, stamps) });
    const opened: NewEvent = { storeId, type: "card.opened", at: now, data: { customerId, changeId: keys.key } };
    return { customerId, events: [opened, ...rewardEvents(store, customerId, cardOf(store, customer), after, now)] };
  });
}

/** `seenRedeemed` is the card's count as the cashier saw it, so that two tablets cannot each take one of two rewards. */
export function redeemReward(
  app: App,
  naming: Naming,
  request: CardRequest,
  seenRedeemed?: number,
): Promise<CardResult> {
  return changeCard(app, naming.store.id, async (tx, store, now) => {
    const customer = found(await findCustomer(tx, naming), "customer");
    const { id: customerId, storeId, rewardsRedeemed } = customer;
    const keys = await keysOfEntry(
      tx,
      { ...request, store, exactTime: null },
      (entry) => entry.customerId === customerId && entry.kind === "reward",
    );
    if (!keys) return { customerId, events: [] };
    const card = cardOf(store, customer);
    if (seenRedeemed !== undefined && seenRedeemed !== rewardsRedeemed) {
      throw new Refusal("This reward has just been redeemed elsewhere.", "conflict", "no-reward");
    }
    if (card.rewards === 0)
      throw new Refusal(`The card has ${card.filled} of ${card.size} stamps.`, "conflict", "no-reward");

    const stamps = cardOf(store, { ...customer, rewardsRedeemed: rewardsRedeemed + 1 }).stamps - card.stamps;
    await tx.cardEntry.create({
      data: {
        ...keys,
        storeId,
        customerId,
        kind: "reward",
        stamps,
        terms: termsIndexAt(store),
        at: new Date(now),
        tabletId: request.tabletId,
      },
    });
    return {
      customerId,
      events: [{ storeId, type: "reward.redeemed", at: now, data: { customerId, changeId: keys.key } }],
    };
  });
}

/** Takes back an opening balance or a redemption. */
export function undoEntry(app: App, storeId: string, request: CardRequest, undoReason: string): Promise<CardResult> {
  return changeCard(app, storeId, async (tx, store, now) => {
    const { key, customerId } = await findMeant(tx, "CardEntry", { ...request, store }, "card change");
    const { count } = await tx.cardEntry.updateMany({
      where: { storeId, key, undoneAt: null },
      data: { undoneAt: new Date(now), undoReason },
    });
    return {
      customerId,
      events: count === 0 ? [] : [{ storeId, type: "card.undone", at: now, data: { customerId, changeId: key } }],
    };
  });
}

/** The visit stays on record with the reason, so that a late retry of it does not stamp the card again. */
export function undoVisit(app: App, storeId: string, request: CardRequest, undoReason: string): Promise<CardResult> {
  return changeCard(app, storeId, async (tx, store, now) => {
    const { key, customerId } = await findMeant(tx, "Visit", { ...request, store }, "visit");
    const { count } = await tx.visit.updateMany({
      where: { storeId, key, undoneAt: null },
      data: { undoneAt: new Date(now), undoReason },
    });
    if (count === 0) return { customerId, events: [] };
    await withdrawConsentOfVisit(tx, customerId, key, now);
    await rematchSales(tx, [customerId]);
    return {
      customerId,
      sinceDay: WHOLE_HISTORY,
      events: [{ storeId, type: "visit.undone", at: now, data: { customerId, visitId: key } }],
    };
  });
}
