import type { App } from "../platform/app.js";
import { getStore, type Store } from "../stores/store.js";
import { customerIdIn, isTokenOf, TOKEN_PATTERN } from "../texts/unsubscribe-link.js";

/** The store and the number that an unsubscribe link was made for, if it is one of ours. */
export async function findLinkHolder(app: App, token: string): Promise<{ store: Store; phone: string } | null> {
  if (!TOKEN_PATTERN.test(token) || customerIdIn(token) >= 2 ** 31) return null;
  const customer = await app.db.customer.findUnique({ where: { id: customerIdIn(token) } });
  if (!customer?.phone) return null;
  const store = await getStore(app, customer.storeId);
  return isTokenOf(store, customer, token) ? { store, phone: customer.phone } : null;
}
