import { LRUCache } from "lru-cache";
import { SegmentedMessage } from "sms-segments-calculator";
import { type Day, MS_PER_DAY } from "../model/day.js";
import { isMessagingService } from "../platform/phone.js";
import { type Campaign, PLACEHOLDER_PATTERN, type Placeholder } from "../stores/campaign-settings.js";
import { rulesFor } from "../stores/country-rules.js";
import type { Store } from "../stores/store.js";
import { type LinkHolder, unsubscribeToken } from "./unsubscribe-link.js";
import { WORDING, type Wording } from "./wording.js";

export interface Recipient extends LinkHolder {
  name: string | null;
  stamps: number;
}

const SAMPLE_LINK = "https://example.com/u/xxxxxxxxxxxxxxx";

export function wordingOf(store: Store): Wording {
  return WORDING[store.settings.language];
}

export function consentWording(store: Store): string {
  return store.settings.consentWording ?? wordingOf(store).consent(store.name, store.settings.capDays);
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

export function campaignText(
  store: Store,
  campaign: Campaign,
  recipient: Recipient,
  offer: { description: string; code: string; lastDay: Day } | null,
): string {
  const wording = wordingOf(store);
  const { card, campaigns, footer, language } = store.settings;
  const stampsLeft = Math.max(0, card.size - recipient.stamps);
  const standard = campaign === "reward" && stampsLeft === 0 ? wording.rewardWaiting : wording.campaigns[campaign];
  const values: Record<Placeholder, string> = {
    name: recipient.name ?? wording.nameless,
    store: store.name,
    reward: card.reward ?? wording.reward,
    stampsLeft: String(stampsLeft),
  };
  // One pass, so that what is filled in is never read as a placeholder.
  const message = (campaigns[campaign].template ?? standard).replace(
    PLACEHOLDER_PATTERN,
    (_, name: Placeholder) => values[name],
  );
  const shortDate = (day: Day): string =>
    new Date(day * MS_PER_DAY).toLocaleDateString(language, { month: "short", day: "numeric", timeZone: "UTC" });
  const offerLine = offer && wording.offer(offer.description, offer.code, shortDate(offer.lastDay));
  return composeText(store, [message, offerLine, footer], recipient);
}

// Counting takes half a millisecond, and most of a store's texts are alike but for their letters and digits.
const segmentsByShape = new LRUCache<string, number>({
  max: 5000,
  memoMethod: (shape) => new SegmentedMessage(shape).segmentsCount,
});

export function countSegments(body: string): number {
  return segmentsByShape.memo(body.replace(/[A-Za-z0-9]/g, "a"));
}
