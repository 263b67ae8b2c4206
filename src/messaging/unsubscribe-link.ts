import { createHmac } from "node:crypto";
import { z } from "zod";
import { findCustomer } from "../customers/find-customers.js";
import type { App } from "../platform/app.js";
import { selectRows, sql } from "../platform/database/sql.js";
import { isSameSecret } from "../platform/tokens.js";
import { getStore, type Store } from "../stores/store.js";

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

/** The store that an unsubscribe link is from, and the number that it stops. It outlasts a merge and a change of number. */
export async function findLinkHolder(app: App, token: string): Promise<{ store: Store; phone: string } | null> {
  const id = TOKEN_PATTERN.test(token) ? customerIdIn(token) : Infinity;
  if (id >= 2 ** 31) return null;
  const [customer] = await selectRows(
    app.db,
    z.object({ storeId: z.string(), phone: z.string().nullable(), texted: z.array(z.string()) }),
    sql`SELECT "storeId", phone, ARRAY(SELECT DISTINCT address FROM "Message" WHERE "customerId" = c.id AND address IS NOT NULL) AS texted
        FROM "Customer" c WHERE id = ${id} OR (cardinality("mergedIds") > 0 AND "mergedIds" @> ARRAY[${id}::int])`,
  );
  if (!customer?.phone) return null;
  const store = await getStore(app, customer.storeId);
  const linked = [customer.phone, ...customer.texted].find((phone) =>
    isSameSecret(token, unsubscribeToken(store, { id, phone })),
  );
  if (!linked) return null;
  // Another customer may have taken the number since, and has asked for nothing.
  const holder = await findCustomer(app.db, { store, phone: linked, code: null });
  return { store, phone: holder?.phone === customer.phone ? linked : customer.phone };
}
