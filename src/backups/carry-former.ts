// What the data being replaced knows, and a restore must not undo.

import { allUndoneIn, currentGrants } from "../consent/imported.js";
import { lapseConsent } from "../consent/lapse.js";
import { FORMER } from "../platform/backups/load.js";
import { HOUR } from "../platform/clock.js";
import { type Db, raw, type Sql, sql, timestamp } from "../platform/database/sql.js";

const former = (table: string): Sql => raw(`${FORMER}."${table}"`);

/** Inserts the former rows `f` that meet a condition. They go by way of JSON, since each schema has its own enums. */
function copy(table: string, condition: Sql): Sql {
  const name = raw(`"${table}"`);
  return sql`INSERT INTO ${name} SELECT copied.* FROM ${former(table)} f,
    jsonb_populate_record(NULL::${name}, to_jsonb(f)) copied WHERE ${condition}`;
}

const SHARED_STORES = sql`(SELECT id FROM "Store" JOIN ${former("Store")} USING (id))`;

/** An id may have been given out again after a database was lost, so the time of joining is compared too. */
const IS_SHARED_CUSTOMER = sql`f."customerId" IN (
  SELECT id FROM "Customer" JOIN ${former("Customer")} USING (id, "storeId", "createdAt"))`;

const IS_SHARED = sql`f."storeId" IN ${SHARED_STORES} AND (f."customerId" IS NULL OR ${IS_SHARED_CUSTOMER})`;

export async function sharedStores(tx: Db): Promise<string[]> {
  return (await tx.$queryRaw<{ id: string }[]>(SHARED_STORES)).map(({ id }) => id);
}

/** Texts, the offers in them, the replies, and the budget that they used. */
export async function carryTexts(tx: Db, backedUpAt: number): Promise<void> {
  // A text that was being claimed during the backup bears an earlier time.
  const since = sql`${timestamp(backedUpAt - HOUR)}::timestamp`;
  const isSettledSince = sql`f.at >= ${since} AND f.status <> 'queued'`;
  for (const statement of [
    sql`DELETE FROM "Message" m USING ${former("Message")} f WHERE m.id = f.id AND m.status = 'queued' AND ${isSettledSince}`,
    sql`${copy("Message", sql`${isSettledSince} AND ${IS_SHARED}`)} ON CONFLICT DO NOTHING`,
    sql`${copy("Offer", sql`f."messageId" IN (SELECT id FROM "Message") AND ${IS_SHARED_CUSTOMER}`)} ON CONFLICT DO NOTHING`,
    sql`UPDATE "Offer" o SET "redeemedAt" = f."redeemedAt", "redeemKey" = f."redeemKey", "tabletId" = f."tabletId"
        FROM ${former("Offer")} f WHERE o."messageId" = f."messageId" AND o."redeemedAt" IS NULL AND f."redeemedAt" IS NOT NULL`,
    sql`${copy("Reply", sql`f.at >= ${since} AND ${IS_SHARED}`)} ON CONFLICT DO NOTHING`,
    sql`${copy("Usage", sql`true`)} ON CONFLICT (scope, period) DO UPDATE SET segments = greatest("Usage".segments, excluded.segments)`,
  ]) {
    await tx.$executeRaw(statement);
  }
}

/** Consent that has ended with no opt-out, as with a new number. A merge or an undo may have left no ledger. */
export async function carryLapses(tx: Db, backedUpAt: number, now: number): Promise<void> {
  const lapsed = await tx.$queryRaw<{ id: number; storeId: string }[]>(sql`
    SELECT id, "storeId" FROM "Customer" WHERE "consentAt" IS NOT NULL AND id IN (
      SELECT f."customerId" FROM ${former("ConsentEvent")} f
      WHERE f.action::text = 'withdrawn' AND f.at >= ${timestamp(backedUpAt)}::timestamp AND ${IS_SHARED_CUSTOMER}
      UNION SELECT c.id FROM ${former("Customer")} f, unnest(f."mergedIds") merged, "Customer" c
      WHERE c.id = merged AND c."storeId" = f."storeId"
      UNION SELECT c.id FROM "Customer" c WHERE c."consentAt" IS NOT NULL AND ${currentGrants(allUndoneIn(former("Import")))})`);
  for (const customer of lapsed) await lapseConsent(tx, customer, "restored-lapse", now);
}

/** A revoked tablet, a changed password and a renewed token stay so. Everyone signs in again. */
export async function carryAccess(tx: Db): Promise<void> {
  for (const statement of [
    sql`DELETE FROM "Session"`,
    sql`DELETE FROM "Link"`,
    sql`DELETE FROM "Account" WHERE "storeId" IN ${SHARED_STORES}`,
    sql`${copy("Account", sql`f."storeId" IN ${SHARED_STORES}`)} ON CONFLICT DO NOTHING`,
    sql`${copy("Branch", sql`f."storeId" IN ${SHARED_STORES}`)} ON CONFLICT DO NOTHING`,
    sql`${copy("Tablet", sql`f."branchId" IN (SELECT id FROM "Branch")`)}
        ON CONFLICT (id) DO UPDATE SET "revokedAt" = coalesce("Tablet"."revokedAt", excluded."revokedAt")`,
    sql`UPDATE "Store" s SET "ownerTokenHash" = f."ownerTokenHash" FROM ${former("Store")} f WHERE f.id = s.id`,
  ]) {
    await tx.$executeRaw(statement);
  }
}
