import { hasOptedOut } from "../customers/consent/opt-outs.js";
import type { CustomerFacts } from "../forecast/facts.js";
import type { Db } from "../platform/database/sql.js";
import type { Store } from "../stores/store.js";
import type { Channel } from "./channels/channel.js";
import { channelOf } from "./channels/index.js";
import { canOptOut } from "./compose.js";
import type { Reason } from "./reasons.js";

export const MOST_FAILED_TEXTS = 3;

/** What it takes to choose a customer's address. */
export type Contact = Pick<CustomerFacts, "id" | "phone" | "consent" | "failedTexts"> & Pick<Addressee, "isOnHold">;

/** For a sample text. */
export const ANY_CONTACT: Contact = { id: 1000, phone: null, consent: "given", failedTexts: 0 };

/** A customer, or with no id the store's owner, as they stand at one address. */
export interface Addressee extends Pick<CustomerFacts, "consent" | "failedTexts"> {
  id: number | null;
  channel: Channel;
  address: string | null;
  isOnHold?: boolean;
}

/** Where a customer's texts go. The planner, the wording and the claim all ask here, so they agree. */
export function addresseeOf(
  _store: Store,
  { id, phone, consent, failedTexts, isOnHold }: Contact,
): Addressee & { id: number } {
  return { id, channel: channelOf(phone), address: phone, consent, failedTexts, isOnHold };
}

export async function ownerAt(db: Db, store: Store, address: string): Promise<Addressee> {
  const consent = (await hasOptedOut(db, store, address)) ? "withdrawn" : "given";
  return { id: null, channel: channelOf(address), address, consent, failedTexts: 0 };
}

/** What keeps any text at all from someone. */
export function whyUntextable(store: Store, to: Addressee): Reason | null {
  if (to.consent !== "given") return to.consent === "none" ? "no-consent" : "opted-out";
  if (!to.address) return "no-phone";
  if (to.failedTexts >= MOST_FAILED_TEXTS) return "unreachable";
  return to.id !== null && store.row.live && !canOptOut(store, to) ? "no-way-out" : null;
}

export function whyNoPromotion(store: Store, to: Addressee): Reason | null {
  return whyUntextable(store, to) ?? (to.isOnHold ? "doubtful-reply" : null);
}
