import { lapseConsentOfVisit } from "../consent/lapse.js";
import type { CardEntry } from "../generated/prisma/client.js";
import type { App } from "../platform/app.js";
import type { Db } from "../platform/database/sql.js";
import { found, Refusal } from "../platform/errors.js";
import { toE164 } from "../platform/phone.js";
import { WHOLE_HISTORY } from "../stores/stale-customers.js";
import type { Store } from "../stores/store.js";
import { type Card, cardOf } from "./card.js";
import { type CardResult, changeCard } from "./change-card.js";

interface EntryRequest {
  id: string;
  phone: string;
  tabletId: string | null;
}

type ByPhone = { storeId_phone: { storeId: string; phone: string } };
type ByKey = { storeId_key: { storeId: string; key: string } };

const byPhone = (store: Store, phone: string): ByPhone => ({
  storeId_phone: { storeId: store.id, phone: toE164(phone, store.country) },
});
const byKey = (store: Store, key: string): ByKey => ({ storeId_key: { storeId: store.id, key } });

/** A number that the store has never seen has an empty card. */
export async function findCard(app: App, store: Store, phone: string): Promise<Card> {
  const customer = await app.db.customer.findUnique({ where: byPhone(store, phone) });
  return cardOf(store, customer ?? { stamps: 0, rewardsRedeemed: 0 });
}

/** False if the same entry is already there. */
async function addEntry(tx: Db, entry: Omit<CardEntry, "undoneAt" | "undoReason">): Promise<boolean> {
  const { storeId, key, customerId, kind, stamps } = entry;
  const old = await tx.cardEntry.findUnique({ where: { storeId_key: { storeId, key } } });
  if (!old) await tx.cardEntry.create({ data: entry });
  else if (old.customerId !== customerId || old.kind !== kind || (kind === "opening" && old.stamps !== stamps)) {
    throw new Refusal(`The id ${key} belongs to another change. Give each its own.`, "conflict");
  }
  return !old;
}

/** Carries over a paper card's stamps. They are no visit, so the forecast ignores them. */
export function addOpeningBalance(app: App, store: Store, request: EntryRequest, stamps: number): Promise<CardResult> {
  const at = new Date(app.clock.now());
  const where = byPhone(store, request.phone);
  const findOrAdd = async (tx: Db): Promise<number> =>
    (await tx.customer.upsert({ where, create: { ...where.storeId_phone, createdAt: at }, update: {} })).id;
  return changeCard(app, store, findOrAdd, async (tx, customerId) => {
    const { id: key, tabletId } = request;
    const isNew = await addEntry(tx, { storeId: store.id, key, customerId, kind: "opening", stamps, at, tabletId });
    return isNew ? { stamps } : null;
  });
}

/** `seenRedeemed` is the card's count as the cashier saw it, so that two tablets cannot each take one of two rewards. */
export function redeemReward(
  app: App,
  store: Store,
  request: EntryRequest,
  seenRedeemed?: number,
): Promise<CardResult> {
  const at = new Date(app.clock.now());
  const find = async (tx: Db): Promise<number> =>
    found(await tx.customer.findUnique({ where: byPhone(store, request.phone) }), "customer").id;
  return changeCard(app, store, find, async (tx, customerId, card) => {
    const { id: key, tabletId } = request;
    const stamps = -card.size;
    if (!(await addEntry(tx, { storeId: store.id, key, customerId, kind: "reward", stamps, at, tabletId })))
      return null;
    if (seenRedeemed !== undefined && seenRedeemed !== card.rewardsRedeemed) {
      throw new Refusal("This reward has just been redeemed elsewhere.", "conflict", "no-reward");
    }
    if (card.rewards === 0)
      throw new Refusal(`The card has ${card.stamps} of ${card.size} stamps.`, "conflict", "no-reward");
    return { stamps, rewardsRedeemed: 1 };
  });
}

/** Takes back an opening balance or a redemption. */
export function undoEntry(app: App, store: Store, key: string, undoReason: string): Promise<CardResult> {
  const where = byKey(store, key);
  const read = async (tx: Db): Promise<CardEntry> => found(await tx.cardEntry.findUnique({ where }), "card change");
  return changeCard(
    app,
    store,
    async (tx) => (await read(tx)).customerId,
    async (tx) => {
      const { undoneAt, stamps, kind } = await read(tx);
      if (undoneAt) return null;
      await tx.cardEntry.update({ where, data: { undoneAt: new Date(app.clock.now()), undoReason } });
      return { stamps: -stamps, rewardsRedeemed: kind === "reward" ? -1 : 0 };
    },
  );
}

/** The visit stays on record with the reason, so that a late retry of it does not stamp the card again. */
export function undoVisit(app: App, store: Store, key: string, undoReason: string): Promise<CardResult> {
  const where = byKey(store, key);
  return changeCard(
    app,
    store,
    async (tx) => found(await tx.visit.findUnique({ where }), "visit").customerId,
    async (tx) => {
      const [undone] = await tx.visit.updateManyAndReturn({
        where: { ...where.storeId_key, undoneAt: null },
        data: { undoneAt: new Date(app.clock.now()), undoReason },
      });
      if (!undone) return null;
      await lapseConsentOfVisit(tx, undone.customerId, key, app.clock.now());
      return { stamps: -undone.stamps, sinceDay: WHOLE_HISTORY };
    },
  );
}
