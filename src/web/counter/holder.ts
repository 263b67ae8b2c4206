import { maskPhone } from "../../platform/phone.js";

/** The member code of someone who came by a chat app is this letter and so many digits. */
export const CODE_LETTER = "M";
export const CODE_DIGITS = 6;

/** Whose card it is, in the API's own fields. */
export type Holder = { phone: string; memberCode?: undefined } | { phone?: undefined; memberCode: string };

/** Without whatever else the object holds. */
export function holderIn(holder: Holder): Holder {
  return holder.memberCode === undefined ? { phone: holder.phone } : { memberCode: holder.memberCode };
}

/** A new number is a new customer, but a new code is a slip of the finger. */
export function namingOf(holder: Holder): Holder & { knownOnly?: true } {
  return { ...holderIn(holder), knownOnly: holder.memberCode ? true : undefined };
}

export function maskHolder(holder: Holder): string {
  return holder.memberCode === undefined ? maskPhone(holder.phone) : CODE_LETTER + maskPhone(holder.memberCode);
}
