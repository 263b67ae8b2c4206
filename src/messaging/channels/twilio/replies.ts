import { rulesFor } from "../../../stores/country-rules.js";
import type { Store } from "../../../stores/store.js";
import { isMessagingService } from "./sender.js";

/** Twilio answers these itself when they stand alone. */
const TWILIO_KEYWORDS = /^(stop|stopall|unsubscribe|cancel|end|quit|revoke|optout|start|unstop|yes|help|info)$/i;

/** A name cannot be replied to, and replies from abroad are not to be relied on. */
export function canReply(store: Store, phone: string | null): boolean {
  const address = store.sender?.address;
  // Outside North America, a messaging service may send under a name.
  const isNamed =
    address !== undefined && (isMessagingService(address) ? store.callingCode !== "+1" : !/^\+?\d+$/.test(address));
  const isAbroad = [phone, address].some((number) => number?.startsWith("+") && !number.startsWith(store.callingCode));
  return rulesFor(store.callingCode).replies && !isNamed && !isAbroad;
}

export function answersItself(_store: Store, body: string): boolean {
  return TWILIO_KEYWORDS.test(body.trim());
}
