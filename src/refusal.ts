// Outside both the model and the platform, since each refuses input and the model must not need the platform.

export type RefusalKind =
  "invalid" | "unauthorized" | "forbidden" | "not-found" | "conflict" | "too-large" | "too-many";

/** Names a refusal that people meet in a page, which says it in their language. */
export type RefusalCode =
  | "bad-phone"
  | "phone-taken"
  | "former-number"
  | "text-start"
  | "not-their-number"
  | "currency-fixed"
  | "currency-in-offer"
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
  | "owner-opted-out"
  | "reply-decided"
  | "not-ready"
  | "not-fixed"
  | "token-refused"
  | "provider-silent"
  | "account-taken"
  | "owner-unlinked"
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
  | "erased"
  | "unknown-member"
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
