import { z } from "zod";
import { deadlineFrom, holdPresentWriters, refreshHolds, UNDECIDED } from "../../customers/consent/holds.js";
import { consentSource, withdrawConsent } from "../../customers/consent/ledger.js";
import { suppress } from "../../customers/consent/opt-outs.js";
import { digestOf, erasureMark } from "../../customers/consent/suppression.js";
import { repeatErasures } from "../../customers/erase.js";
import type { App } from "../../platform/app.js";
import { HOUR } from "../../platform/clock.js";
import {
  type Db,
  epochMs,
  idRow,
  raw,
  records,
  type Sql,
  selectRows,
  sql,
  timestamp,
} from "../../platform/database/sql.js";
import { lockStore } from "../../stores/store.js";
import { ENTRY_COLUMNS, type Entry } from "./journal.js";
import { FORMER } from "./load.js";

// What the data being replaced knows, and a restore must not undo.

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
  return (await selectRows(tx, z.object({ id: z.string() }), SHARED_STORES)).map(({ id }) => id);
}

/** Texts, the offers in them, the replies, the budget that they used, and the holdout that they went under. */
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
    sql`UPDATE "Store" s SET "holdoutRounds" = f."holdoutRounds",
          settings = s.settings || jsonb_build_object('holdoutPercent', f.settings->'holdoutPercent')
        FROM ${former("Store")} f WHERE f.id = s.id`,
  ]) {
    await tx.$executeRaw(statement);
  }
}

/** Consent that has ended with no opt-out, as with a new number. A merge or an undone import may have left no ledger. */
export async function carryWithdrawals(tx: Db, now: number): Promise<void> {
  const grants = sql`EXISTS (SELECT FROM ${former("ConsentEvent")} f
      WHERE (f.id, f."storeId", f.at) = (e.id, e."storeId", e.at) AND (f."endedAt" IS NOT NULL OR f."customerId" <> e."customerId"))
    OR (e."storeId", e.source) IN (SELECT "storeId", ${consentSource("")}::text || id FROM ${former("Import")} WHERE status::text = 'undone')`;
  const lapsed = await selectRows(
    tx,
    idRow,
    sql`SELECT DISTINCT "customerId" AS id FROM "ConsentEvent" e WHERE "endedAt" IS NULL AND (${grants})`,
  );
  await withdrawConsent(
    tx,
    lapsed.map(({ id }) => id),
    { at: now, source: "restored-lapse", grants },
  );
}

/** A doubtful reply that was decided since stays so. The rest hold their writers, and the owner has the full time again. */
export async function carryHolds(tx: Db, now: number): Promise<void> {
  await tx.$executeRaw`
    UPDATE "Reply" r SET "decideBy" = NULL, decision = f.decision::text::"ReplyDecision" FROM ${former("Reply")} f
    WHERE (f."storeId", f.sid) = (r."storeId", r.sid) AND r."decideBy" IS NOT NULL AND f.decision IS NOT NULL`;
  const undecided = await tx.reply.updateManyAndReturn({ where: UNDECIDED, data: { decideBy: deadlineFrom(now) } });
  const held = await tx.customer.findMany({ where: { isOnHold: true }, select: { id: true } });
  await refreshHolds(tx, [...undecided.map(({ customerId }) => customerId), ...held.map(({ id }) => id)]);
  for (const storeId of new Set(undecided.map((reply) => reply.storeId))) await holdPresentWriters(tx, storeId);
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

/** Puts back the opt-outs that the backup lacks, but for those whom it shows to have rejoined. Returns how many. */
async function repeatOptOuts(app: App, tx: Db, entries: Entry[]): Promise<number> {
  const steps = sql`
    WITH latest AS (
      SELECT "storeId", decode(digest, 'hex') AS digest, max(at) AS at FROM ${records(entries, ENTRY_COLUMNS)}
      WHERE digest IS NOT NULL GROUP BY 1, 2
    ), known AS MATERIALIZED (
      SELECT c."storeId", ${digestOf(raw("a.phone"))} AS digest, a.phone,
        (SELECT max(at) FROM "ConsentEvent" WHERE "customerId" = c.id AND phone = a.phone AND "liftsOptOut") AS "liftedAt"
      FROM "Customer" c JOIN "Store" s ON s.id = c."storeId", unnest(array_remove(ARRAY[c.phone, c.chat], NULL)) a(phone)
    ), missing AS (
      SELECT "storeId", digest, latest.at, phone FROM latest
      LEFT JOIN "Suppression" x USING ("storeId", digest) LEFT JOIN known USING ("storeId", digest)
      WHERE (x.at IS NULL OR x.at < latest.at) AND ("liftedAt" IS NULL OR "liftedAt" <= latest.at)
    ), strangers AS (
      INSERT INTO "Suppression" ("storeId", digest, at) SELECT "storeId", digest, at FROM missing WHERE phone IS NULL
      ON CONFLICT ("storeId", digest) DO UPDATE SET at = excluded.at
    )`;
  const missing = await selectRows(
    tx,
    z.object({ storeId: z.string(), phone: z.string().nullable(), at: z.number() }),
    sql`SELECT "storeId", phone, ${epochMs("at")} AS at FROM missing
        WHERE digest NOT IN (SELECT ${erasureMark(raw("digest"))} FROM latest)`,
    steps,
  );
  for (const { storeId, phone, at } of missing) {
    if (phone) await suppress(tx, await lockStore(app, tx, storeId), { phone, at, source: "restore" });
  }
  return missing.length;
}

/** The entries must be of stores that exist. */
export async function carryConsent(app: App, tx: Db, entries: Entry[]): Promise<{ optOuts: number; erasures: number }> {
  const erased = entries
    .filter((entry) => "customerId" in entry)
    .map((entry) => ({ ...entry, at: new Date(entry.at) }));
  const erasures = await repeatErasures(tx, erased);
  const optOuts = await repeatOptOuts(app, tx, entries);
  // This installation's journal may never have seen them.
  await tx.suppression.updateMany({ data: { journaled: false } });
  await tx.erasure.updateMany({ data: { journaled: false } });
  return { optOuts, erasures };
}
