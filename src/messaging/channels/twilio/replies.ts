import type { CountryCode } from "libphonenumber-js";
import type { Store } from "../../../stores/store.js";
import { isMessagingService, isShortCode } from "./sender.js";

// Twilio acts on these itself when they stand alone.
export const STOP_WORDS = /^(stop|stopall|unsubscribe|cancel|end|quit|revoke|optout)$/i;
export const START_WORDS = /^(start|unstop|yes)$/i;
const HELP_WORDS = /^(help|info)$/i;

/** Where a reply to a local number arrives. A country that is wrongly left out only gets a link in its texts. */
const TWO_WAY_COUNTRIES: readonly CountryCode[] = [
  "AT",
  "AU",
  "BE",
  "CA",
  "CH",
  "DE",
  "DK",
  "ES",
  "FI",
  "FR",
  "GB",
  "IE",
  "MX",
  "NL",
  "PL",
  "PR",
  "SE",
  "US",
];

/** A name cannot be replied to, and replies from abroad are not to be relied on. */
export function canReply(store: Store, phone: string | null): boolean {
  const address = store.sender?.address;
  // Outside North America, a messaging service may send under a name.
  const isNamed =
    address !== undefined && (isMessagingService(address) ? store.callingCode !== "+1" : !/^\+?\d+$/.test(address));
  const isAbroad = [phone, address].some((number) => number?.startsWith("+") && !number.startsWith(store.callingCode));
  return TWO_WAY_COUNTRIES.includes(store.country) && !isNamed && !isAbroad;
}

/** On a short code that is in no messaging service, Twilio answers nothing. */
export function answersItself({ sender }: Store, body: string): boolean {
  if (sender && isShortCode(sender.address)) return false;
  return [STOP_WORDS, START_WORDS, HELP_WORDS].some((words) => words.test(body.trim()));
}

/** Some Mexican replies still bear the 1 that mobile numbers had until 2019. */
export function writerOf(from: string): string {
  return from.replace(/^\+521(\d{10})$/, "+52$1");
}
