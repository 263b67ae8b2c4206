import { markCustomersStale, wakeRecompute } from "../../forecast/stale-marks.js";
import type { App } from "../../platform/app.js";
import { countRow, type Db, selectRows, sql, timestamp } from "../../platform/database/sql.js";
import { found, Refusal } from "../../platform/errors.js";
import { changeStore, type Store, withStoreLocked } from "../../stores/store.js";
import { type ConsentTerms, presentTerms } from "../../stores/terms.js";
import type { FoundCustomer } from "../find-customers.js";
import { findHolder, isChatAddress, mainAddressesOf, setMainChat, setMainNumber } from "../identities.js";
import { settleReplies } from "./holds.js";
import { grantConsent, withdrawConsent } from "./ledger.js";
import { digestOf } from "./suppression.js";

export interface ConsentAct {
  /** Or a chat address. */
  phone: string;
  at: number;
  source: string;
  tabletId?: string | null;
  /** What the person wrote, or agreed to. */
  wording?: string;
}

/**
 * Opts one number out, whether or not it is a customer's. An opt-out that arrives after a later restart only goes on
 * record. Answers whether it stands. The store must be locked, so that no text to the number can still be claimed.
 */
export async function suppress(tx: Db, store: Store, act: ConsentAct): Promise<boolean> {
  const { phone, at, source } = act;
  const customer = await findHolder(tx, store.id, phone);
  const ledger = customer
    ? await tx.consentEvent.findMany({ where: { customerId: customer.id, phone, at: { gte: new Date(at) } } })
    : [];
  // A reply is timed by the provider's clock, so it cannot be told from ours which came first.
  const isOvertaken = source !== "reply" && ledger.some((entry) => entry.liftsOptOut && entry.at.getTime() > at);
  const isNews = isOvertaken
    ? !ledger.some((entry) => entry.source === source && entry.at.getTime() === at)
    : (await tx.$executeRaw`
        INSERT INTO "Suppression" AS x ("storeId", digest, at)
        SELECT s.id, ${digestOf(sql`${phone}`)}, ${timestamp(at)}::timestamp FROM "Store" s WHERE id = ${store.id}::uuid
        ON CONFLICT ("storeId", digest) DO UPDATE SET at = excluded.at, journaled = false WHERE x.at < excluded.at`) >
      0;
  const grants = sql`e.phone = ${phone} AND (${!isOvertaken} OR e.at <= ${timestamp(at)}::timestamp)`;
  if (customer && isNews) await withdrawConsent(tx, [customer.id], { ...act, grants, optedOut: phone });
  if (!isOvertaken) await settleReplies(tx, { storeId: store.id, address: phone }, "opted_out");
  return !isOvertaken;
}

/**
 * A person asks for no more texts, so it holds for the address that they used and for those that are texted. Returns
 * the customers to wake the recompute for, after the commit.
 */
export async function stopTexts(tx: Db, stores: readonly Store[], act: ConsentAct): Promise<number[]> {
  const ids: number[] = [];
  for (const store of stores) {
    const stands = await suppress(tx, store, act);
    const customer = await findHolder(tx, store.id, act.phone);
    for (const phone of stands && customer ? mainAddressesOf(customer) : [])
      if (phone !== act.phone) await suppress(tx, store, { ...act, phone });
    if (customer) ids.push(customer.id);
  }
  return ids;
}

/** Lifts an opt-out made no later than the act. That alone is no consent. */
export async function unsuppress(tx: Db, storeId: string, { phone, at }: ConsentAct): Promise<void> {
  await tx.$executeRaw(sql`
    DELETE FROM "Suppression" x USING "Store" s
    WHERE s.id = ${storeId}::uuid AND x."storeId" = s.id AND x.digest = ${digestOf(sql`${phone}`)}
      AND x.at <= ${timestamp(at)}::timestamp`);
}

/** Someone who texts START has been shown no terms, so those that they last agreed to still bind. */
async function termsOfStart(tx: Db, store: Store, customerId: number, wording: string): Promise<ConsentTerms> {
  const last = await tx.consentEvent.findFirst({
    where: { customerId, action: "granted" },
    orderBy: [{ at: "desc" }, { id: "desc" }],
  });
  return { wording, capDays: last?.capDays ?? store.settings.capDays };
}

/** Lifts an opt-out and records fresh consent. Texts then go to this number. Returns the customer's id. */
export async function readmit(
  app: App,
  tx: Db,
  store: Store,
  act: ConsentAct,
  { confirm, terms }: { confirm: boolean; terms?: ConsentTerms },
): Promise<number> {
  const { phone, at, source, tabletId, wording } = act;
  const customer = found(await findHolder(tx, store.id, phone), "customer");
  if (customer.standing === "former") {
    throw new Refusal(
      "This number was replaced by another. The owner can change it back on the customer's page.",
      "conflict",
      "former-number",
    );
  }
  await unsuppress(tx, store.id, act);
  if (await hasOptedOut(tx, store, phone)) return customer.id;
  if (customer.phone === phone) await tx.customer.update({ where: { id: customer.id }, data: { failedTexts: 0 } });
  else if (!isChatAddress(phone)) await switchToSecondNumber(app, tx, customer, phone);
  else if (customer.chat !== phone) await setMainChat(tx, customer, phone);
  const agreed =
    terms ?? (wording === undefined ? presentTerms(store) : await termsOfStart(tx, store, customer.id, wording));
  const grant = { store, customerId: customer.id, phone, at, source, tabletId, terms: agreed, liftsOptOut: true };
  await grantConsent(tx, [grant], app.clock.now(), { confirm });
  const writtenBefore = { storeId: store.id, at: { lte: new Date(at) } };
  await settleReplies(tx, { ...writtenBefore, OR: [{ customerId: customer.id }, { address: phone }] }, "rejoined");
  await markCustomersStale(tx, [customer.id]);
  return customer.id;
}

async function switchToSecondNumber(
  app: App,
  tx: Db,
  customer: Pick<FoundCustomer, "id" | "storeId" | "phone">,
  phone: string,
): Promise<void> {
  await setMainNumber(tx, customer, phone, "second");
  await changeStore(app, customer.storeId, {}, tx);
  customer.phone = phone;
}

/** Someone says yes to texts at their second number. Unless their main one has said yes or no, texts now go to this one. */
export async function preferAgreeingNumber(
  app: App,
  tx: Db,
  store: Store,
  customer: FoundCustomer,
  phone: string,
): Promise<void> {
  if (await tx.customer.count({ where: { id: customer.id, consentAt: { not: null } } })) return;
  for (const number of [phone, customer.phone]) if (number && (await hasOptedOut(tx, store, number))) return;
  await switchToSecondNumber(app, tx, customer, phone);
}

export async function optOut(app: App, storeId: string, act: ConsentAct): Promise<void> {
  wakeRecompute(app, await withStoreLocked(app, storeId, (tx, store) => stopTexts(tx, [store], act)));
}

/** The one way back in after an opt-out: the customer asks for it. */
export async function rejoin(app: App, storeId: string, act: ConsentAct, terms?: ConsentTerms): Promise<void> {
  wakeRecompute(app, [
    await withStoreLocked(app, storeId, (tx, store) => readmit(app, tx, store, act, { confirm: true, terms })),
  ]);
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
