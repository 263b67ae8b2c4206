import { markCustomersStale, wakeRecompute } from "../../forecast/stale-marks.js";
import type { App } from "../../platform/app.js";
import { countRow, type Db, idRow, retryingRaces, selectRows, sql, timestamp } from "../../platform/database/sql.js";
import { found } from "../../platform/errors.js";
import type { Store } from "../../stores/store.js";
import { grantConsent, withdrawConsent } from "./ledger.js";
import { digestOf } from "./suppression.js";

export interface ConsentAct {
  phone: string;
  at: number;
  source: string;
  tabletId?: string | null;
  /** What the person wrote, or agreed to. */
  wording?: string;
}

/** The stores that text from the same sender as this one, itself included. To a customer they are one number. */
export async function storesSharingSender(db: Db, store: Store): Promise<string[]> {
  if (!store.sender) return [store.id];
  const others = await db.sender.findMany({ where: { shareKey: store.sender.shareKey }, select: { storeId: true } });
  return [...new Set([store.id, ...others.map(({ storeId }) => storeId)])];
}

/** Works for a number that is no customer too. Returns the customers to wake the recompute for, after the commit. */
export async function suppress(tx: Db, storeIds: string[], act: ConsentAct): Promise<number[]> {
  const { phone, ...event } = act;
  // Waits for any claim under way, so that once this commits no text to the number can still be claimed.
  await tx.$executeRaw`SELECT FROM "Store" WHERE id = ANY(${storeIds}::uuid[]) ORDER BY id FOR SHARE`;
  const customers = await selectRows(
    tx,
    idRow,
    sql`SELECT c.id FROM newly JOIN "Customer" c USING ("storeId") WHERE c.phone = ${phone}`,
    sql`WITH newly AS (
      INSERT INTO "Suppression" AS x ("storeId", digest, at)
      SELECT s.id, ${digestOf(sql`${phone}`)}, ${timestamp(act.at)}::timestamp FROM "Store" s WHERE id = ANY(${storeIds}::uuid[])
      ON CONFLICT ("storeId", digest) DO UPDATE SET at = excluded.at, journaled = false WHERE x.at < excluded.at
      RETURNING "storeId")`,
  );
  const ids = customers.map(({ id }) => id);
  await withdrawConsent(tx, ids, event);
  return ids;
}

/** Lifts an opt-out made no later than the act. That alone is no consent. */
export async function unsuppress(tx: Db, storeId: string, { phone, at }: ConsentAct): Promise<void> {
  await tx.$executeRaw(sql`
    DELETE FROM "Suppression" x USING "Store" s
    WHERE s.id = ${storeId}::uuid AND x."storeId" = s.id AND x.digest = ${digestOf(sql`${phone}`)}
      AND x.at <= ${timestamp(at)}::timestamp`);
}

/** Lifts an opt-out and records fresh consent. Returns the customer's id. */
export async function readmit(tx: Db, store: Store, act: ConsentAct, confirmAt?: number): Promise<number> {
  const { phone, ...grant } = act;
  const { id } = found(
    await tx.customer.findUnique({ where: { storeId_phone: { storeId: store.id, phone } } }),
    "customer",
  );
  await unsuppress(tx, store.id, act);
  await tx.customer.update({ where: { id }, data: { failedTexts: 0 } });
  await grantConsent(tx, [{ ...grant, store, customerId: id }], { confirmAt });
  await markCustomersStale(tx, [id]);
  return id;
}

export async function optOut(app: App, storeIds: string[], act: ConsentAct): Promise<void> {
  wakeRecompute(app, await retryingRaces(() => app.db.$transaction((tx) => suppress(tx, storeIds, act))));
}

/** The one way back in after an opt-out: the customer asks for it. */
export async function rejoin(app: App, store: Store, act: ConsentAct): Promise<void> {
  wakeRecompute(app, [await app.db.$transaction((tx) => readmit(tx, store, act, app.clock.now()))]);
}

/** Whether one of the stores was told after this time not to text the number, as an erasure also tells it. */
export async function isSuppressedAfter(db: Db, storeIds: string[], phone: string, time: number): Promise<boolean> {
  const [{ count }] = await selectRows(
    db,
    countRow,
    sql`SELECT count(*) FROM "Store" s JOIN "Suppression" x ON x."storeId" = s.id AND x.digest = ${digestOf(sql`${phone}`)}
        WHERE s.id = ANY(${storeIds}::uuid[]) AND x.at > ${timestamp(time)}::timestamp`,
  );
  return count > 0;
}

export function hasOptedOut(db: Db, store: Store, phone: string): Promise<boolean> {
  return isSuppressedAfter(db, [store.id], phone, 0);
}
