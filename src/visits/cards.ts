import { z } from "zod";
import { markCustomersStale, wakeRecompute } from "../forecast/stale-marks.js";
import type { CardEntry } from "../generated/prisma/client.js";
import type { Day } from "../model/day.js";
import type { App } from "../platform/app.js";
import { type Db, retryingRaces, selectRows, sql } from "../platform/database/sql.js";
import { found, Refusal } from "../platform/errors.js";
import { toE164 } from "../platform/phone.js";
import type { Store } from "../stores/store.js";

export const cardSchema = z.object({
  stamps: z.int().describe("All unspent stamps, those of full cards included"),
  size: z.int().describe("Stamps for one reward"),
  rewards: z.int().describe("Rewards that can be redeemed now"),
  rewardsRedeemed: z.int(),
});

export type Card = z.output<typeof cardSchema>;

export interface Balance {
  stamps: number;
  rewardsRedeemed: number;
}

/** Undoing stamps that were already spent leaves a debt, which shows as an empty card until it is made up. */
export function cardOf(store: Store, balance: Balance): Card {
  const { size } = store.settings.card;
  const stamps = Math.max(0, balance.stamps);
  return { stamps, size, rewards: Math.floor(stamps / size), rewardsRedeemed: balance.rewardsRedeemed };
}

export interface CardResult {
  /** False for a repeat of a request that was already carried out. */
  isNew: boolean;
  card: Card;
}

/** What to add to the balance, and the earliest day whose visits changed with it. */
type CardChange = Partial<Balance> & { sinceDay?: Day };

/**
 * Changes one card while holding it, so that two tablets take turns. `decide` records the change and returns it,
 * or returns null for a repeat.
 */
export async function changeCard(
  app: App,
  store: Store,
  findCustomer: (tx: Db) => Promise<number>,
  decide: (tx: Db, customerId: number, card: Card) => Promise<CardChange | null>,
): Promise<CardResult> {
  const change = async (tx: Db): Promise<CardResult & { id: number }> => {
    const id = await findCustomer(tx);
    const [balance] = await selectRows(
      tx,
      cardSchema.pick({ stamps: true, rewardsRedeemed: true }),
      sql`SELECT stamps, "rewardsRedeemed" FROM "Customer" WHERE id = ${id} FOR NO KEY UPDATE`,
    );
    const decided = await decide(tx, id, cardOf(store, balance));
    if (!decided) return { id, isNew: false, card: cardOf(store, balance) };
    const { stamps = 0, rewardsRedeemed = 0, sinceDay } = decided;
    const changed = await tx.customer.update({
      where: { id },
      data: { stamps: { increment: stamps }, rewardsRedeemed: { increment: rewardsRedeemed } },
    });
    await markCustomersStale(tx, [id], sinceDay);
    return { id, isNew: true, card: cardOf(store, changed) };
  };
  const { id, ...result } = await retryingRaces(() => app.db.$transaction(change));
  wakeRecompute(app, [id]);
  return result;
}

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
