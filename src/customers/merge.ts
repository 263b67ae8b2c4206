import { markCustomersStale, WHOLE_HISTORY } from "../forecast/stale-marks.js";
import type { Day } from "../model/day.js";
import type { App } from "../platform/app.js";
import { type Db, raw, sql } from "../platform/database/sql.js";
import { Refusal } from "../platform/errors.js";
import { keepAlias } from "./aliases.js";
import { withdrawConsent } from "./consent/ledger.js";
import { suppress } from "./consent/opt-outs.js";
import { changeCustomers, type LockedCustomer, lockCustomer } from "./locks.js";
import { CUSTOMER_TABLES } from "./tables.js";

const later = (a: Day | null, b: Day | null): Day | null => (a === null || b === null ? (a ?? b) : Math.max(a, b));

async function absorb(tx: Db, kept: LockedCustomer, other: LockedCustomer, now: number): Promise<void> {
  await tx.message.deleteMany({ where: { customerId: other.id, status: "queued" } });
  await tx.consentEvent.updateMany({ where: { customerId: other.id }, data: { confirmAt: null } });
  await tx.importCustomer.deleteMany({
    where: { customerId: other.id, import: { customers: { some: { customerId: kept.id } } } },
  });
  for (const [table, { merge }] of Object.entries(CUSTOMER_TABLES)) {
    if (merge !== "move") continue;
    await tx.$executeRaw(
      sql`UPDATE ${raw(`"${table}"`)} SET "customerId" = ${kept.id} WHERE "customerId" = ${other.id}`,
    );
  }
  await keepAlias(tx, kept, "phone", other.phone);
  if (kept.code !== null) await keepAlias(tx, kept, "code", other.code);
  await tx.customer.delete({ where: { id: other.id } });
  await tx.customer.update({
    where: { id: kept.id },
    data: {
      name: kept.name ?? other.name,
      code: kept.code ?? other.code,
      stamps: kept.stamps + other.stamps,
      rewardsRedeemed: kept.rewardsRedeemed + other.rewardsRedeemed,
      bookedDay: later(kept.bookedDay, other.bookedDay),
      leftDay: later(kept.leftDay, other.leftDay),
      mergedIds: [...kept.mergedIds, other.id, ...other.mergedIds],
    },
  });
  const isOptedOut = kept.isOptedOut || other.isOptedOut;
  for (const { phone, isOptedOut: wasOptedOut } of isOptedOut ? [kept, other] : []) {
    if (phone && !wasOptedOut) await suppress(tx, [kept.storeId], { phone, at: now, source: "merge" });
  }
  // The other number's consent does not carry over, and the ledger must not read as if it did.
  if (other.consentAt && (kept.isOptedOut || !kept.consentAt))
    await withdrawConsent(tx, [kept.id], { at: now, source: "merge" });
  await markCustomersStale(tx, [kept.id], WHOLE_HISTORY);
}

/**
 * Makes one customer of two, and returns the id that remains. That is the first's, unless only the other has a number:
 * its consent, its place in or out of the holdout and the opt-out links in its texts all hang on the id.
 */
export async function mergeCustomers(app: App, storeId: string, id: number, otherId: number): Promise<number> {
  if (id === otherId) throw new Refusal("A customer cannot be merged with themselves.");
  const [keptId] = await changeCustomers(app, storeId, async (tx, _store, now) => {
    const first = await lockCustomer(tx, storeId, id);
    const second = await lockCustomer(tx, storeId, otherId);
    const [kept, other] = second.phone && !first.phone ? [second, first] : [first, second];
    await absorb(tx, kept, other, now);
    return [kept.id];
  });
  return keptId;
}
