import { hasOptedOut } from "../customers/consent/opt-outs.js";
import type { CustomerFacts } from "../forecast/facts.js";
import type { Prisma } from "../generated/prisma/client.js";
import type { Db } from "../platform/database/sql.js";
import type { Store } from "../stores/store.js";
import type { Channel } from "./channels/channel.js";
import { channelOf } from "./channels/index.js";
import { canOptOut } from "./compose.js";
import type { Reason } from "./reasons.js";

export const MOST_FAILED_TEXTS = 3;

/** What it takes to choose a customer's address. */
export type Contact = Pick<CustomerFacts, "id" | "phone" | "chat" | "consent" | "failedTexts"> &
  Pick<Addressee, "isOnHold">;

/** For a sample text. */
export function anyoneOn({ chat }: Store, channel: Channel): Contact {
  const inApp =
    chat && channel.owns(chat.addressPrefix) ? { address: chat.addressPrefix, consent: "given" as const } : null;
  return { id: 1000, phone: null, chat: inApp, consent: "given", failedTexts: 0 };
}

/** A customer, or with no id the store's owner, as they stand at one address. */
export interface Addressee extends Pick<CustomerFacts, "consent" | "failedTexts"> {
  id: number | null;
  channel: Channel;
  address: string | null;
  isOnHold?: boolean;
}

type Customer = Addressee & { id: number };

export function atPhone({ id, phone, consent, failedTexts, isOnHold }: Contact): Customer {
  return { id, channel: channelOf(phone), address: phone, consent, failedTexts, isOnHold };
}

/** Null unless they are a friend of the account that the store has now. */
export function inChat(store: Store, { id, chat, isOnHold }: Contact): Customer | null {
  if (!chat || !store.isOwnChat(chat.address)) return null;
  return {
    id,
    channel: channelOf(chat.address),
    address: chat.address,
    consent: chat.consent,
    failedTexts: 0,
    isOnHold,
  };
}

/**
 * Where a customer's texts go: to the chat app if they have agreed to that, or else to their number. The planner, the
 * wording and the claim all ask here, so they agree.
 */
export function addresseeOf(store: Store, contact: Contact): Customer {
  const chat = inChat(store, contact);
  return chat && (chat.consent === "given" || contact.phone === null) ? chat : atPhone(contact);
}

/** Of the customers who can be texted, those for whom `addresseeOf` gives this channel. */
export function reachedBy({ chat }: Store, channel: Channel): Prisma.CustomerWhereInput | undefined {
  if (!chat) return undefined;
  const inApp = { chatConsentAt: { not: null }, chat: { startsWith: chat.addressPrefix } };
  return channel.owns(chat.addressPrefix) ? inApp : { NOT: inApp };
}

export async function ownerAt(db: Db, store: Store, address: string): Promise<Addressee> {
  const consent = (await hasOptedOut(db, store, address)) ? "withdrawn" : "given";
  return { id: null, channel: channelOf(address), address, consent, failedTexts: 0 };
}

/** What keeps any text at all from someone. */
export function whyUntextable(store: Store, to: Addressee): Reason | null {
  if (to.consent !== "given") return to.consent === "none" ? "no-consent" : "opted-out";
  if (!to.address) return "no-phone";
  if (store.chat && !to.channel.isSetUp(store)) return "no-sender";
  if (to.failedTexts >= MOST_FAILED_TEXTS) return "unreachable";
  return to.id !== null && store.row.live && !canOptOut(store, to) ? "no-way-out" : null;
}

export function whyNoPromotion(store: Store, to: Addressee): Reason | null {
  return whyUntextable(store, to) ?? (to.isOnHold ? "doubtful-reply" : null);
}
