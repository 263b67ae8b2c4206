import type { Person } from "./sale.js";

const SHORTEST_NUMBER = 7;
/** A country code, at most. */
const LONGEST_PREFIX = 3;

interface KnownNumber {
  digits: string;
  international: boolean;
  key: string;
  hasCode: boolean;
}

function sameNumber(a: Pick<KnownNumber, "digits" | "international">, b: KnownNumber): boolean {
  const [short, long] = a.digits.length <= b.digits.length ? [a, b] : [b, a];
  const prefix = long.digits.length - short.digits.length;
  if (prefix === 0) return short.digits === long.digits;
  const mayHavePrefix = long.international || short.digits.length >= 9;
  return !short.international && mayHavePrefix && prefix <= LONGEST_PREFIX && long.digits.endsWith(short.digits);
}

/**
 * Names the customers of a file by the code or number with which each first appears. It needs no country to see that
 * 202-555-0143 and +12025550143 are one person.
 */
export class CustomerKeys {
  private readonly numbersByEnding = new Map<number, KnownNumber[]>();
  private readonly keysOfLaterCodes = new Map<string, string>();

  private readonly namesWithNumber = new Set<string>();

  keyOf({ code, codeMayBe, phone }: Person): string {
    const key = (this.keysOfLaterCodes.size > 0 && this.keysOfLaterCodes.get(code)) || code || phone;
    const digits = phone && !/\p{L}/u.test(phone) ? phone.replace(/\(0\)|\D/g, "").replace(/^0+/, "") : "";
    if (digits.length < SHORTEST_NUMBER) return key;
    const number = { digits, international: /^\(?(?:\+|00)/.test(phone), key, hasCode: code !== "" };
    const ending = Number(digits.slice(-SHORTEST_NUMBER));
    const alike = this.numbersByEnding.get(ending) ?? [];
    const known = alike.find((other) => sameNumber(number, other));
    if (codeMayBe === "name") {
      if (known) return known.key;
      if (this.namesWithNumber.has(code)) number.key = `${code} ${phone}`;
      this.namesWithNumber.add(code);
    }
    if (!known) this.numbersByEnding.set(ending, [...alike, number]);
    if (!known || (code && known.hasCode)) return number.key;
    if (code) this.keysOfLaterCodes.set(code, known.key);
    known.hasCode ||= code !== "";
    return known.key;
  }
}
