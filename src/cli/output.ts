import type { LeftOut } from "../files/reader/sale.js";

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

/** Users' text must not be able to steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}

/** An ISO 8601 time as its date and minute, on the clock that it was written by. */
export function shortTime(instant: string): string {
  return instant.slice(0, 16).replace("T", " ");
}

export function warn(warning: string): void {
  console.error(`warning: ${printable(warning)}`);
}

/** Such as "3 anonymous, 1 refunded"; empty if nothing was left out. */
export function describeLeftOut({ anonymous, refunds, voids, other }: LeftOut): string {
  return Object.entries({ anonymous, refunded: refunds, "voided or cancelled": voids, "not a sale": other })
    .filter(([, count]) => count > 0)
    .map(([kind, count]) => `${count} ${kind}`)
    .join(", ");
}
