import type { Db } from "../platform/database/sql.js";
import type { Store } from "../stores/store.js";
import { type Assessment, assess } from "./assess.js";
import { loadFacts } from "./facts.js";
import { labelOf } from "./label.js";

export async function loadLabels(db: Db, ids: number[]): Promise<Map<number, string>> {
  const customers = await db.customer.findMany({
    where: { id: { in: ids } },
    select: { id: true, name: true, code: true, phone: true },
  });
  return new Map(customers.map((customer) => [customer.id, labelOf(customer)]));
}

/** These customers as they stand now, in the order given, but for any that have no visit or are gone. */
export async function assessCustomers(db: Db, store: Store, ids: number[], now: number): Promise<Assessment[]> {
  const facts = new Map((await loadFacts(db, ids)).map((customer) => [customer.id, customer]));
  return ids.flatMap((id) => {
    const customer = facts.get(id);
    return (customer && assess(store, customer, now)) ?? [];
  });
}
