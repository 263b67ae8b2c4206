import { AsYouType, type CountryCode } from "libphonenumber-js";
import { toE164 } from "../../platform/phone.js";
import { CODE_DIGITS, CODE_LETTER, type Holder } from "./holder.js";
import { ERASE } from "./keypad.js";

const LONGEST_NUMBER = 18;

/** What a customer has put in so far. */
export interface Entry {
  typed: string;
  stamps: number;
  smsConsent: boolean;
}

export const BLANK_ENTRY: Entry = { typed: "", stamps: 1, smsConsent: false };

export const isCode = ({ typed }: Entry): boolean => typed.startsWith(CODE_LETTER);

/** Wiping the number unticks the box, so that nobody inherits another's consent. */
export function afterKey(entry: Entry, key: string): Entry {
  const { typed } = entry;
  if (key === ERASE) return { ...entry, typed: typed.slice(0, -1), smsConsent: entry.smsConsent && typed.length > 1 };
  if (key === CODE_LETTER) return typed ? entry : { ...entry, typed: key, smsConsent: false };
  const longest = isCode(entry) ? 1 + CODE_DIGITS : LONGEST_NUMBER;
  return typed.length === longest || (key === "+" && typed) ? entry : { ...entry, typed: typed + key };
}

export function formatTyped(entry: Entry, country: string): string {
  return isCode(entry) ? entry.typed : new AsYouType(country as CountryCode).input(entry.typed);
}

/** Null until it is a whole code, or a number that the server would take. */
export function holderOf(entry: Entry, country: string): Holder | null {
  const { typed } = entry;
  if (isCode(entry)) return typed.length > CODE_DIGITS ? { memberCode: typed } : null;
  try {
    return { phone: toE164(typed, country as CountryCode) };
  } catch {
    return null;
  }
}
