import { z } from "zod";
import { markCustomersStale, WHOLE_HISTORY } from "../forecast/stale-marks.js";
import type { Day } from "../model/day.js";
import type { App } from "../platform/app.js";
import { type Db, raw } from "../platform/database/sql.js";
import { Refusal } from "../platform/errors.js";
import { recordEvents } from "../stores/events.js";
import type { Store } from "../stores/store.js";
import { termsIndexAt } from "../stores/terms.js";
import { cardOf, cardSchema, stampsToKeepWorth } from "../visits/card.js";
import { recountCards } from "../visits/counted-visits.js";
import { rematchSales } from "../visits/matching.js";
import { changeCustomers, getCustomer, hasLeft, type OwnCustomer } from "./change-customers.js";
import { refreshHolds } from "./consent/holds.js";
import { hasOptedOut, suppress } from "./consent/opt-outs.js";
import { keepIdentity, mainAddressesOf, setMainChat } from "./identities.js";
import { CUSTOMER_TABLES } from "./tables.js";

const detailsSchema = z.object({
  name: z.string().nullable(),
  code: z.string().nullable(),
  phone: z.string().nullable().describe("The number that texts go to"),
  left: z.boolean().describe("Whether the membership has ended"),
});
type Details = z.output<typeof detailsSchema>;

export const mergeSchema = z.strictObject({
  otherId: z.int32().min(1),
  keep: z
    .strictObject(detailsSchema.shape)
    .partial()
    .default({})
    .describe("Each as one of the two has it. The preview shows the defaults"),
});
type Merge = z.output<typeof mergeSchema>;

export const mergePreviewSchema = z.object({
  customers: z.array(detailsSchema.extend({ id: z.int(), hasConsent: z.boolean(), card: cardSchema })),
  keep: detailsSchema,
  optsOut: z.boolean().describe("One of them asked for no texts, which will hold for both numbers"),
});
export type MergePreview = z.output<typeof mergePreviewSchema>;

interface Party extends OwnCustomer, Details {
  hasConsent: boolean;
  refusesTexts: boolean;
}

const later = (a: Day | null, b: Day | null): Day | null => (a === null || b === null ? (a ?? b) : Math.max(a, b));

/** Ending a duplicate's membership opts its addresses out, but says nothing of what the person wants. */
async function hasAskedToStop(db: Db, store: Store, customerId: number, phone: string): Promise<boolean> {
  if (!(await hasOptedOut(db, store, phone))) return false;
  const ledger = await db.consentEvent.findMany({
    where: { customerId, phone },
    orderBy: [{ at: "desc" }, { id: "desc" }],
  });
  const lastGrant = ledger.findIndex(({ action }) => action === "granted");
  const stops = lastGrant < 0 ? ledger : ledger.slice(0, lastGrant);
  return stops.length === 0 || stops.some(({ source }) => source !== "left");
}

async function loadParty(db: Db, store: Store, id: number): Promise<Party> {
  const customer = await getCustomer(db, store, id);
  const hasConsent = customer.consentAt !== null && !customer.isOptedOut;
  let refusesTexts = false;
  // An opt-out holds for all their addresses, so a consent beside one is their later word.
  for (const address of hasConsent || customer.chatConsentAt ? [] : mainAddressesOf(customer))
    refusesTexts ||= await hasAskedToStop(db, store, id, address);
  return { ...customer, left: await hasLeft(db, customer), hasConsent, refusesTexts };
}

/** The first's details come first, except that texts go on going to a number that agreed to them. */
async function planMerge(db: Db, store: Store, id: number, { otherId, keep }: Merge): Promise<[Party[], Details]> {
  if (id === otherId) throw new Refusal("A customer cannot be merged with themselves.");
  const parties = [await loadParty(db, store, id), await loadParty(db, store, otherId)];
  const [first, second] = parties;
  for (const field of ["name", "code", "phone", "left"] as const) {
    const offered: unknown[] = parties.map((party) => party[field]).filter((value) => value !== null);
    if (keep[field] !== undefined && !(offered.length > 0 ? offered : [null]).includes(keep[field])) {
      throw new Refusal(`keep.${field}: neither customer has this. Look at them again.`, "conflict");
    }
  }
  const reachable =
    parties.find(({ hasConsent }) => hasConsent) ?? parties.find(({ phone, isOptedOut }) => phone && !isOptedOut);
  const isRefused = first.refusesTexts || second.refusesTexts;
  const phone = (isRefused ? null : reachable?.phone) ?? first.phone ?? second.phone;
  return [
    parties,
    {
      name: first.name ?? second.name,
      code: first.code ?? second.code,
      phone,
      left: first.left && second.left,
      ...keep,
    },
  ];
}

export async function previewMerge(db: Db, store: Store, id: number, merge: Merge): Promise<MergePreview> {
  const [parties, keep] = await planMerge(db, store, id, merge);
  const customers = parties.map((party) => ({ ...party, card: cardOf(store, party) }));
  return { customers, keep, optsOut: parties.some(({ refusesTexts }) => refusesTexts) };
}

async function moveRows(tx: Db, { id: from, phone }: Party, to: number): Promise<void> {
  // What waited for their number would now go to another. Its row shows that the number is still to be confirmed.
  await tx.message.updateMany({
    where: { customerId: from, status: "queued", OR: [{ address: null }, { address: phone }] },
    data: { status: "dropped", reason: "moment-passed", address: phone, dueAt: null },
  });
  await tx.consentEvent.updateMany({ where: { customerId: from }, data: { confirmAt: null } });
  await tx.importCustomer.deleteMany({
    where: { customerId: from, import: { customers: { some: { customerId: to } } } },
  });
  for (const [table, { merge }] of Object.entries(CUSTOMER_TABLES)) {
    if (merge === "move")
      await tx.$executeRaw`UPDATE ${raw(`"${table}"`)} SET "customerId" = ${to} WHERE "customerId" = ${from}`;
  }
  // An import that is working through its customers may have passed this one, and must come back to them.
  await tx.import.updateMany({
    where: { dueAt: { not: null }, settledThrough: { gte: to }, customers: { some: { customerId: to } } },
    data: { settledThrough: to - 1 },
  });
}

/** A friend of the store's present account is worth more than a consent at its former one. */
function chatRank(store: Store, { chat, chatConsentAt }: Party): number {
  if (!chat) return 0;
  return 1 + Number(chatConsentAt !== null) + 2 * Number(store.isOwnChat(chat));
}

async function absorb(tx: Db, store: Store, kept: Party, other: Party, details: Details, now: number): Promise<void> {
  const { name, code, left } = details;
  const { id } = kept;
  await moveRows(tx, other, id);
  await tx.customer.delete({ where: { id: other.id } });
  // The day on which a membership ended long ago is part of the history, but must not end the one that goes on.
  const [keptLeft, otherLeft] = [kept, other].map((party) => (left || !party.left ? party.leftDay : null));
  const leftDay = left && kept.left !== other.left ? store.dayAt(now) : later(keptLeft, otherLeft);
  await tx.customer.update({
    where: { id },
    data: {
      name,
      code,
      bookedDay: later(kept.bookedDay, other.bookedDay),
      leftDay,
      mergedIds: [...kept.mergedIds, other.id, ...other.mergedIds],
    },
  });
  await keepIdentity(tx, kept, "phone", other.phone, "second");
  for (const party of [kept, other])
    if (party.code !== code) await keepIdentity(tx, kept, "code", party.code, "second");

  if (other.chat && chatRank(store, other) > chatRank(store, kept)) await setMainChat(tx, kept, other.chat);
  else await keepIdentity(tx, kept, "chat", other.chat, "second");

  const isRefused = kept.refusesTexts || other.refusesTexts;
  const ended = isRefused || left ? [kept, other].flatMap(mainAddressesOf) : [];
  for (const phone of ended) {
    if (!(await hasOptedOut(tx, store, phone)))
      await suppress(tx, store, { phone, at: now, source: isRefused ? "merge" : "left" });
  }

  const stamps = stampsToKeepWorth(store, [kept, other]);
  if (stamps > 0) {
    const entry = {
      key: `merge:${other.id}`,
      kind: "adjustment",
      stamps,
      terms: termsIndexAt(store),
      at: new Date(now),
    } as const;
    await tx.cardEntry.create({ data: { ...entry, storeId: store.id, customerId: id } });
  }
  await refreshHolds(tx, [id]);
  await rematchSales(tx, [id]);
  await recountCards(tx, [id]);
  await markCustomersStale(tx, [id], WHOLE_HISTORY);
  await recordEvents(tx, [
    { storeId: store.id, type: "customer.merged", at: now, data: { customerId: id, mergedId: other.id } },
  ]);
}

/**
 * Makes one customer of two, and returns the id that remains. That is the id of whoever had the number that texts will
 * go to, since their place in or out of the holdout hangs on it. The other's number and code go on leading to them.
 */
export async function mergeCustomers(app: App, storeId: string, id: number, merge: Merge): Promise<number> {
  const [keptId] = await changeCustomers(app, storeId, async (tx, store, now) => {
    const [[first, second], details] = await planMerge(tx, store, id, merge);
    const [kept, other] = first.phone === details.phone ? [first, second] : [second, first];
    await absorb(tx, store, kept, other, details, now);
    return [kept.id];
  });
  return keptId;
}
