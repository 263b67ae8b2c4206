import { LRUCache } from "lru-cache";
import { SegmentedMessage } from "sms-segments-calculator";
import { isMessagingService } from "../platform/phone.js";
import { rulesFor } from "../stores/country-rules.js";
import type { Store } from "../stores/store.js";
import { type LinkHolder, unsubscribeToken } from "./unsubscribe-link.js";
import { WORDING, type Wording } from "./wording.js";

const SAMPLE_LINK = "https://example.com/u/xxxxxxxxxxxxxxx";

export function wordingOf(store: Store): Wording {
  return WORDING[store.settings.language];
}

/** A name cannot be replied to, and replies from abroad are not to be relied on. */
export function canReply(store: Store, phone: string | null): boolean {
  const address = store.sender?.address;
  // Outside North America, a messaging service may send under a name.
  const isNamed =
    address !== undefined && (isMessagingService(address) ? store.callingCode !== "+1" : !/^\+?\d+$/.test(address));
  const isAbroad = [phone, address].some((number) => number?.startsWith("+") && !number.startsWith(store.callingCode));
  return rulesFor(store.callingCode).replies && !isNamed && !isAbroad;
}

export function canOptOut(store: Store, phone: string | null): boolean {
  return store.publicUrl !== undefined || canReply(store, phone);
}

function optOutLine(store: Store, recipient: LinkHolder): string {
  if (canReply(store, recipient.phone)) return wordingOf(store).replyToStop;
  const link = store.publicUrl ? `${store.publicUrl}/u/${unsubscribeToken(store, recipient)}` : SAMPLE_LINK;
  return wordingOf(store).linkToStop(link);
}

/** Every text starts with the store's name, and every text to a customer ends with the way out. */
export function composeText(store: Store, sentences: (string | null)[], recipient: LinkHolder | null): string {
  const { colon, space } = wordingOf(store);
  return store.name + colon + [...sentences, recipient && optOutLine(store, recipient)].filter(Boolean).join(space);
}

// Counting takes half a millisecond, and most of a store's texts are alike but for their letters and digits.
const segmentsByShape = new LRUCache<string, number>({
  max: 5000,
  memoMethod: (shape) => new SegmentedMessage(shape).segmentsCount,
});

export function countSegments(body: string): number {
  return segmentsByShape.memo(body.replace(/[A-Za-z0-9]/g, "a"));
}
