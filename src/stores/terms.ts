import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { Prisma } from "../generated/prisma/client.js";
import type { Db } from "../platform/database/sql.js";
import { line, within } from "../platform/fields.js";
import { RANGES } from "./setting-limits.js";
import type { Language } from "./settings.js";
import type { Store } from "./store.js";

// What a store has promised its customers, now and in the past. A change of settings starts new terms, and whatever was
// done before it stays under the old ones, however late the news of it arrives.

export interface ConsentTerms {
  wording: string;
  /** The least time between two marketing texts. */
  capDays: number;
}

export interface Terms extends ConsentTerms {
  cardSize: number;
}

type PastTerms = { [Field in keyof Terms]: Terms[Field] } & { until: number; hadCustomers: boolean };

/** The Chinese and Japanese are model-written. */
const STANDARD_WORDING: Record<Language, (store: string, capDays: number) => string> = {
  en: (store, capDays) =>
    `I agree to get automated reminders and offers by text from ${store}, at most one every ${capDays} days. This is not a condition of purchase or of the stamp card. Message and data rates may apply. I can opt out at any time by replying STOP or by the link in a text, and reply HELP for help.`,
  "zh-TW": (store, capDays) =>
    `我同意${store}以簡訊傳送提醒與優惠，每${capDays}天最多一則。不同意也能消費與集點。我可以隨時依簡訊中的說明免費退訂。`,
  ja: (store, capDays) =>
    `${store}からのお知らせや特典をSMSで受け取ることに同意します（${capDays}日に1通まで）。同意しなくてもご購入やスタンプカードのご利用はできます。SMSに記載の方法でいつでも配信を停止できます。`,
};

/** What a customer who says yes to texts agrees to. */
export function consentWording({ name, settings }: Store): string {
  return settings.consentWording ?? STANDARD_WORDING[settings.language](name, settings.capDays);
}

const pastTermsOf = (store: Store): PastTerms[] => store.row.pastTerms as PastTerms[];

export function presentTerms(store: Store): Terms {
  return { cardSize: store.settings.card.size, wording: consentWording(store), capDays: store.settings.capDays };
}

/** The place, among all the store's terms, of those in force at `time`. Without a time, of the present ones. */
export function termsIndexAt(store: Store, time: number | null = null): number {
  const past = pastTermsOf(store);
  // What is dated before the store was set up is its old records, and gets the first terms that anybody met.
  const isOldRecord = time !== null && time < store.row.createdAt.getTime();
  const index = past.findIndex(
    ({ until, hadCustomers }) => time !== null && (isOldRecord ? hadCustomers : time <= until),
  );
  return index < 0 ? past.length : index;
}

export function termsOf(store: Store, index: number): Terms {
  return pastTermsOf(store)[index] ?? presentTerms(store);
}

export function cardSizesOf(store: Store): number[] {
  return [...pastTermsOf(store).map(({ cardSize }) => cardSize), store.settings.card.size];
}

/** The stricter of the store's cap and the one that the customer agreed to. */
export function capDaysFor(store: Store, { agreedCapDays }: { agreedCapDays: number | null }): number {
  return Math.max(store.settings.capDays, agreedCapDays ?? 0);
}

/** As part of a change to the store, puts its terms on record if the change ends them. */
export async function endedTerms(tx: Db, before: Store, after: Store, now: number): Promise<Prisma.StoreUpdateInput> {
  const ending = presentTerms(before);
  if (isDeepStrictEqual(ending, presentTerms(after))) return {};
  const hadCustomers = (await tx.customer.count({ where: { storeId: before.id }, take: 1 })) > 0;
  return { pastTerms: [...pastTermsOf(before), { ...ending, until: now, hadCustomers }] };
}

export const consentTermsSchema = z
  .strictObject({ wording: line(1000), capDays: within(RANGES.capDays).int() })
  .describe("What the customer was shown, from GET /v1/counter. Without it, the store's terms at that time");
