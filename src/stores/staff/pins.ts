import { z } from "zod";
import type { App } from "../../platform/app.js";
import { MINUTE } from "../../platform/clock.js";
import { Refusal } from "../../platform/errors.js";
import { isSameSecret, keyedHash } from "../../platform/tokens.js";
import type { Store } from "../store.js";
import { limitingGuesses } from "./guess-limits.js";
import { PIN_LENGTH, publicKeyOf, unseal } from "./seal.js";

const APPROVAL_LASTS = MINUTE;

export const pinField = z
  .string()
  .normalize("NFKC")
  .regex(new RegExp(`^\\d{${PIN_LENGTH}}$`), `must be ${PIN_LENGTH} digits`);

/** No slow hash can protect four digits. What protects a PIN is the limit on guesses. */
export function hashPin(store: Store, pin: string): string {
  return keyedHash(store.row.salt, `pin ${pin}`);
}

const secretKeyOf = (store: Store): Uint8Array => Buffer.from(keyedHash(store.row.salt, "PIN seal"), "base64url");

/** What the store's tablets seal PINs with. */
export function pinKeyOf(store: Store): string {
  return publicKeyOf(secretKeyOf(store));
}

function approvalUntil(store: Store, tabletId: string | null, until: number): string {
  return `${until}.${keyedHash(store.row.salt, `approval ${tabletId} ${until}`)}`;
}

/** Trades a staff member's PIN for a short-lived approval, good on this tablet alone. */
export function approve(app: App, store: Store, tabletId: string | null, sealedPin: string): Promise<string> {
  const subject = `pin ${tabletId ?? store.id}`;
  const limits = [
    { subject, most: 10, minutes: 5 },
    { subject, most: 100, minutes: 24 * 60 },
  ];
  const pinHash = hashPin(store, unseal(sealedPin, secretKeyOf(store)) ?? "");
  const check = async (): Promise<string> => {
    const isKnown = await app.db.account.count({ where: { storeId: store.id, pinHash } });
    if (!isKnown) throw new Refusal("That is nobody's PIN.", "forbidden", "wrong-pin");
    return approvalUntil(store, tabletId, app.clock.now() + APPROVAL_LASTS);
  };
  return limitingGuesses(app, limits, check, pinHash);
}

/** Needs no query, since it stands in the way of every visit from a paired tablet. */
export function isApproved(store: Store, tabletId: string | null, approval: string, now: number): boolean {
  const until = Number.parseInt(approval, 10);
  return now < until && isSameSecret(approval, approvalUntil(store, tabletId, until));
}
