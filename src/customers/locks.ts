import { z } from "zod";
import { wakeRecompute } from "../forecast/stale-marks.js";
import type { Customer } from "../generated/prisma/client.js";
import type { App } from "../platform/app.js";
import { type Db, retryingRaces, selectRows, sql } from "../platform/database/sql.js";
import { found } from "../platform/errors.js";
import { changeStore, lockStore, type Store } from "../stores/store.js";
import { IS_SUPPRESSED } from "./consent/suppression.js";

export interface LockedCustomer extends Customer {
  isOptedOut: boolean;
}

/** Keeps visits and other changes from the customer until the transaction ends. */
export async function lockCustomer(tx: Db, storeId: string, id: number): Promise<LockedCustomer> {
  const [held] = await selectRows(
    tx,
    z.object({ isOptedOut: z.boolean() }),
    sql`
    SELECT ${IS_SUPPRESSED} AS "isOptedOut" FROM "Customer" c JOIN "Store" s ON s.id = c."storeId"
    WHERE c.id = ${id} AND s.id = ${storeId}::uuid FOR UPDATE OF c`,
  );
  return { ...found(held, "customer"), ...(await tx.customer.findUniqueOrThrow({ where: { id } })) };
}

/**
 * Runs an owner's change to customers with the store locked, so that no text is claimed halfway through it. The store's
 * revision rises, which renews every process's search and summaries. `change` returns the customers it marked stale.
 */
export async function changeCustomers(
  app: App,
  storeId: string,
  change: (tx: Db, store: Store, now: number) => Promise<number[]>,
): Promise<number[]> {
  const ids = await retryingRaces(() =>
    app.db.$transaction(async (tx) => {
      const changed = await change(tx, await lockStore(app, tx, storeId), app.clock.now());
      await changeStore(app, storeId, {}, tx);
      return changed;
    }),
  );
  wakeRecompute(app, ids);
  return ids;
}

/** In a statement of its own, so that the next ones see a visit that a tablet was just storing. */
export async function lockCustomers(tx: Db, ids: number[]): Promise<void> {
  await tx.$executeRaw`SELECT FROM "Customer" WHERE id = ANY(${ids}::int[]) ORDER BY id FOR UPDATE`;
}
