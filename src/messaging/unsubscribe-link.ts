import { createHmac } from "node:crypto";
import type { App } from "../platform/app.js";
import { isSameSecret } from "../platform/tokens.js";
import type { Store } from "../stores/store.js";
import { getStore } from "../stores/store.js";

// Twelve base-36 digits, or 62 bits: short for an SMS, and far beyond guessing over a network. Nothing but letters
// and digits, since phones cut a link at trailing punctuation.
const SIGNATURE_LENGTH = 12;

export const TOKEN_PATTERN = /^[0-9a-z]{13,18}$/;

export interface LinkHolder {
  id: number;
  phone: string | null;
}

export function unsubscribeToken(store: Store, { id, phone }: LinkHolder): string {
  const signature = createHmac("sha256", store.row.salt)
    .update(`unsubscribe ${id} ${phone}`)
    .digest()
    .readBigUInt64BE();
  return id.toString(36) + signature.toString(36).padStart(SIGNATURE_LENGTH, "0").slice(-SIGNATURE_LENGTH);
}

export function customerIdIn(token: string): number {
  return Number.parseInt(token.slice(0, -SIGNATURE_LENGTH), 36);
}

export function isTokenOf(store: Store, customer: LinkHolder, token: string): boolean {
  return isSameSecret(token, unsubscribeToken(store, customer));
}

/** The store and the number that an unsubscribe link was made for, if it is one of ours. */
export async function findLinkHolder(app: App, token: string): Promise<{ store: Store; phone: string } | null> {
  if (!TOKEN_PATTERN.test(token) || customerIdIn(token) >= 2 ** 31) return null;
  const customer = await app.db.customer.findUnique({ where: { id: customerIdIn(token) } });
  if (!customer?.phone) return null;
  const store = await getStore(app, customer.storeId);
  return isTokenOf(store, customer, token) ? { store, phone: customer.phone } : null;
}
