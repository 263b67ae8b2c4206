import { AsYouType, type CountryCode } from "libphonenumber-js";
import { toE164 } from "../../platform/phone.js";
import { ERASE } from "./keypad.js";

const LONGEST_NUMBER = 18;

/** What a customer has put in so far. */
export interface Entry {
  typed: string;
  stamps: number;
  smsConsent: boolean;
}

export const BLANK_ENTRY: Entry = { typed: "", stamps: 1, smsConsent: false };

/** Wiping the number unticks the box, so that nobody inherits another's consent. */
export function afterKey(entry: Entry, key: string): Entry {
  const { typed } = entry;
  if (key === ERASE) return { ...entry, typed: typed.slice(0, -1), smsConsent: entry.smsConsent && typed.length > 1 };
  return typed.length === LONGEST_NUMBER || (key === "+" && typed) ? entry : { ...entry, typed: typed + key };
}

export function formatTyped({ typed }: Entry, country: string): string {
  return new AsYouType(country as CountryCode).input(typed);
}

/** Null until it is a number that the server would take. */
export function phoneOf({ typed }: Entry, country: string): string | null {
  try {
    return toE164(typed, country as CountryCode);
  } catch {
    return null;
  }
}
