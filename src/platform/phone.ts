import { type CountryCode, isSupportedCountry, parsePhoneNumberFromString } from "libphonenumber-js";
import { Refusal } from "./errors.js";

export function isCountry(code: string): code is CountryCode {
  return isSupportedCountry(code);
}

/**
 * Reads a number as people type it. Only its length and first digit are held against it: number ranges open faster
 * than any list of them, and a new number must not cost a customer their stamp.
 */
export function toE164(text: string, country?: CountryCode): string {
  const phone = parsePhoneNumberFromString(text.normalize("NFKC").trim(), { defaultCountry: country, extract: false });
  if (!phone?.isPossible() || phone.ext || /^\+1[01]/.test(phone.number)) {
    const hint = country ? `for ${country}; a number from abroad starts` : "; it must start";
    throw new Refusal(
      `That is not a possible phone number${country ? " " : ""}${hint} with + and its country code.`,
      "invalid",
      "bad-phone",
    );
  }
  return phone.number;
}

/** Enough of a number to tell customers apart, and too little to call them. */
export function maskPhone(phone: string): string {
  return `…${phone.slice(-4)}`;
}
