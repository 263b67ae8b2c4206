/** Each kind of refusal with its HTTP status. */
export const REFUSAL_STATUS = {
  invalid: 400,
  unauthorized: 401,
  forbidden: 403,
  "not-found": 404,
  conflict: 409,
  "too-large": 413,
  "too-many": 429,
} as const;

export type RefusalKind = keyof typeof REFUSAL_STATUS;

/** Names a refusal that people meet in a page, which says it in their language. */
export type RefusalCode =
  | "bad-phone"
  | "phone-taken"
  | "bad-booking"
  | "mail-refused"
  | "unlawful-hours"
  | "file-encoding"
  | "file-date-order"
  | "file-decimal"
  | "file-columns"
  | "file-rows"
  | "file-empty"
  | "file-old-workbook"
  | "needs-budget"
  | "budget-used"
  | "not-ready"
  | "wrong-sign-in"
  | "wrong-password"
  | "login-taken"
  | "login-needs-password"
  | "pin-taken"
  | "last-owner"
  | "link-gone"
  | "not-in-demo"
  | "wrong-pin"
  | "needs-pin"
  | "wrong-pairing-code"
  | "shop-network-off"
  | "bad-clock"
  | "no-reward"
  | "offer-unknown"
  | "offer-expired"
  | "offer-used";

/** The caller's input cannot be taken, and nothing was changed. The message is written for that caller. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly kind: RefusalKind = "invalid",
    readonly code?: RefusalCode,
  ) {
    super(message);
  }
}

export function found<T>(value: T | null | undefined, what: string): T {
  if (value === null || value === undefined) throw new Refusal(`There is no such ${what}.`, "not-found");
  return value;
}

export function messageOf(error: unknown): string {
  // A host name with several addresses fails with an error for each, and no message of its own.
  if (error instanceof AggregateError) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}
