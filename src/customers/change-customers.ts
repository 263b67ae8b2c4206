import { waitForSaves, wakeRecompute } from "../forecast/stale-marks.js";
import type { Customer } from "../generated/prisma/client.js";
import type { App } from "../platform/app.js";
import type { Db } from "../platform/database/sql.js";
import { found } from "../platform/errors.js";
import { changeStore, type Store, withStoreLocked } from "../stores/store.js";
import { hasOptedOut } from "./consent/opt-outs.js";

export interface OwnCustomer extends Customer {
  isOptedOut: boolean;
}

export async function getCustomer(db: Db, store: Store, id: number): Promise<OwnCustomer> {
  const customer = found(await db.customer.findFirst({ where: { id, storeId: store.id } }), "customer");
  return { ...customer, isOptedOut: customer.phone !== null && (await hasOptedOut(db, store, customer.phone)) };
}

/** Whether they ended their membership, and have not come since. */
export async function hasLeft(db: Db, { id, leftDay }: Customer): Promise<boolean> {
  return (
    leftDay !== null &&
    (await db.visit.count({ where: { customerId: id, undoneAt: null, day: { gt: leftDay } }, take: 1 })) === 0
  );
}

/**
 * Runs an owner's change to customers with the store locked, so that no visit or text comes halfway through it. The
 * store's revision rises, which renews every process's search and summaries. `change` returns those it marked stale.
 */
export async function changeCustomers(
  app: App,
  storeId: string,
  change: (tx: Db, store: Store, now: number) => Promise<number[]>,
): Promise<number[]> {
  const ids = await withStoreLocked(app, storeId, async (tx, store, now) => {
    await waitForSaves(tx, storeId);
    const changed = await change(tx, store, now);
    await changeStore(app, storeId, {}, tx);
    return changed;
  });
  wakeRecompute(app, ids);
  return ids;
}
