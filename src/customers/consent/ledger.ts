import { z } from "zod";
import { markCustomersStale } from "../../forecast/stale-marks.js";
import type { Prisma } from "../../generated/prisma/client.js";
import {
  type Db,
  insertRows,
  raw,
  records,
  type Sql,
  selectRows,
  sql,
  timestamp,
} from "../../platform/database/sql.js";
import { recordEvents } from "../../stores/events.js";
import type { Store } from "../../stores/store.js";
import { type ConsentTerms, presentTerms } from "../../stores/terms.js";
import { digestOf, IS_SUPPRESSED } from "./suppression.js";

// A number or a chat address has consent while the ledger holds a grant for it that has not ended. All of this needs the store locked.

export interface Grant {
  store: Store;
  customerId: number;
  phone: string;
  /** When they agreed, which may be long before the news of it. */
  at: number;
  source: string;
  tabletId?: string | null;
  visitKey?: string;
  /** What they agreed to, if not the store's present terms. */
  terms?: ConsentTerms;
  liftsOptOut?: boolean;
}

export interface Withdrawal {
  at: number;
  source: string;
  tabletId?: string | null;
  /** What the person wrote. */
  wording?: string;
  /** Which of the customers' grants `e` it ends. */
  grants: Sql;
  /** The number of an opt-out, which goes on record even if it ends nothing. */
  optedOut?: string;
}

/** Whether the entry `e` is a grant that stands. */
const STANDS = raw(`e.action = 'granted' AND e."endedAt" IS NULL`);

/** How the ledger names an import. */
export function consentSource(importId: number | "" | "%"): string {
  return `import ${importId}`;
}

/** A file shows nobody any terms, so it never loosens them. */
const agreementOf = (address: Sql): Sql => sql`(
  SELECT min(at) AS since, (array_agg("capDays" ORDER BY
    CASE WHEN source LIKE ${consentSource("%")} THEN -"capDays" END NULLS FIRST, at DESC, id DESC))[1] AS cap
  FROM "ConsentEvent" e WHERE e."customerId" = c.id AND e.phone = ${address} AND ${STANDS})`;

/** Copies onto the customers what the ledger says of their main addresses. The stricter cap holds for both. */
export async function refreshConsent(tx: Db, ids: readonly number[]): Promise<void> {
  await tx.$executeRaw`
    UPDATE "Customer" c SET ("consentAt", "chatConsentAt", "agreedCapDays") = (
      SELECT sms.since, chat.since, greatest(sms.cap, chat.cap)
      FROM ${agreementOf(raw("c.phone"))} sms, ${agreementOf(raw("c.chat"))} chat)
    WHERE id = ANY(${ids}::int[])`;
}

const standingRow = z.object({
  isSuppressed: z.boolean(),
  isMain: z.boolean(),
  latest: z
    .object({ wording: z.string().nullable(), capDays: z.int().nullable(), visitKey: z.string().nullable() })
    .nullable(),
});

function lookUpStanding(db: Db, grants: readonly Grant[]): Promise<z.output<typeof standingRow>[]> {
  const rows = grants.map(({ store, customerId, phone }) => ({
    customerId,
    phone,
    storeId: store.id,
    salt: store.row.salt,
  }));
  return selectRows(
    db,
    standingRow,
    sql`SELECT ${IS_SUPPRESSED} AS "isSuppressed", (SELECT phone = c.phone FROM "Customer" WHERE id = c."customerId") IS TRUE AS "isMain",
          (SELECT to_json(e) FROM (
            SELECT wording, "capDays", "visitKey" FROM "ConsentEvent" e
            WHERE e."customerId" = c."customerId" AND e.phone = c.phone AND ${STANDS} ORDER BY at DESC, id DESC LIMIT 1) e) AS latest
        FROM ${records(rows, { customerId: "int", phone: "text", storeId: "uuid", salt: "text" }, "c")},
          LATERAL (SELECT c."storeId" AS id, c.salt) s`,
  );
}

/** An opt-out in the chat app holds for a number that the customer has gained since, until that number rejoins. */
async function extendChatOptOuts(tx: Db, ids: number[]): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "Suppression" ("storeId", digest, at)
    SELECT s.id, ${digestOf(raw("c.phone"))}, x.at FROM "Customer" c JOIN "Store" s ON s.id = c."storeId"
      JOIN "Suppression" x ON x."storeId" = s.id AND x.digest = ${digestOf(raw("c.chat"))}
    WHERE c.id = ANY(${ids}::int[]) AND c.chat IS NOT NULL AND c.phone IS NOT NULL AND c."consentAt" IS NULL
      AND NOT EXISTS (SELECT FROM "ConsentEvent" WHERE "customerId" = c.id AND "liftsOptOut" AND at >= x.at)
    ON CONFLICT DO NOTHING`;
}

/**
 * Writes grants to the ledger, except for numbers that have opted out or that last agreed to the same terms. Answers
 * for each with the key of the visit whose grant it merely repeats. The caller marks the customers stale.
 * With `confirm`, the entry of a main number that had no consent before asks for a confirmation text.
 */
export async function grantConsent(
  tx: Db,
  grants: readonly Grant[],
  now: number,
  { confirm = false }: { confirm?: boolean } = {},
): Promise<(string | null)[]> {
  if (grants.length === 0) return [];
  const mayBeBarred = grants.flatMap(({ customerId, liftsOptOut }) => (liftsOptOut ? [] : customerId));
  if (mayBeBarred.length > 0) await extendChatOptOuts(tx, mayBeBarred);
  const standings = await lookUpStanding(tx, grants);
  const entries: (Prisma.ConsentEventCreateManyInput & z.output<typeof standingRow>["latest"])[] = [];
  const latestHere = new Map<string, z.output<typeof standingRow>["latest"]>();
  const repeated = grants.map(({ store, terms = presentTerms(store), at, visitKey = null, ...grant }, index) => {
    const { isSuppressed, isMain } = standings[index];
    const holder = `${grant.customerId} ${grant.phone}`;
    const latest = latestHere.get(holder) ?? standings[index].latest;
    const { wording, capDays } = terms;
    if (isSuppressed) return null;
    // Only a visit can stand in for a visit's grant when that is undone.
    const needsOwnEntry = grant.liftsOptOut || (visitKey === null && Boolean(latest?.visitKey));
    if (latest?.wording === wording && latest.capDays === capDays && !needsOwnEntry) return latest.visitKey;
    const confirmAt = confirm && isMain && !latest ? new Date(now) : null;
    entries.push({
      ...grant,
      storeId: store.id,
      action: "granted",
      at: new Date(at),
      visitKey,
      wording,
      capDays,
      confirmAt,
    });
    latestHere.set(holder, { wording, capDays, visitKey });
    return null;
  });
  if (entries.length === 0) return repeated;
  await insertRows(tx, "ConsentEvent", entries);
  await refreshConsent(
    tx,
    entries.map(({ customerId }) => customerId),
  );
  await recordEvents(
    tx,
    entries.map(({ storeId, customerId }) => ({
      storeId,
      type: "consent.changed",
      at: now,
      data: { customerId, action: "granted" },
    })),
  );
  return repeated;
}

/**
 * The one way that consent ends. By itself it is no opt-out: the customer can still agree at the counter. The ledger
 * gets an entry for each number that is left with no grant, and its customer is marked stale.
 */
export async function withdrawConsent(tx: Db, ids: readonly number[], withdrawal: Withdrawal): Promise<void> {
  if (ids.length === 0) return;
  const { at, source, tabletId, wording, grants, optedOut } = withdrawal;
  const ended = await selectRows(
    tx,
    z.object({ customerId: z.int(), storeId: z.string(), phone: z.string().nullable(), isLast: z.boolean() }),
    sql`SELECT DISTINCT "customerId", "storeId", phone, NOT EXISTS (
          SELECT FROM "ConsentEvent" e WHERE e."customerId" = x."customerId" AND e.phone = x.phone AND ${STANDS}
            AND e.id NOT IN (SELECT id FROM ended) OFFSET 0) AS "isLast"
        FROM ended x WHERE ${optedOut === undefined}
        UNION SELECT id, "storeId", ${optedOut ?? null}::text, true FROM "Customer" WHERE id = ANY(${ids}::int[]) AND ${optedOut !== undefined}`,
    sql`WITH ended AS (
      UPDATE "ConsentEvent" e SET "endedAt" = ${timestamp(at)}::timestamp
      WHERE "customerId" = ANY(${ids}::int[]) AND ${STANDS} AND (${grants}) RETURNING id, "customerId", "storeId", phone)`,
  );
  if (ended.length === 0) return;
  const changed = ended.map(({ customerId }) => customerId);
  const entries = ended.filter(({ isLast }) => isLast).map(({ isLast: _, ...entry }) => entry);
  await insertRows(
    tx,
    "ConsentEvent",
    entries.map((entry) => ({ ...entry, action: "withdrawn" as const, at: new Date(at), source, tabletId, wording })),
  );
  await refreshConsent(tx, changed);
  await markCustomersStale(tx, changed);
  await recordEvents(
    tx,
    entries.map(({ storeId, customerId }) => ({
      storeId,
      type: "consent.changed",
      at,
      data: { customerId, action: "withdrawn" },
    })),
  );
}

/** An undone visit may have been a mistyped number, whose owner agreed to nothing. A yes that came with another visit stands. */
export async function withdrawConsentOfVisit(tx: Db, customerId: number, visitKey: string, now: number): Promise<void> {
  const grant = await tx.consentEvent.findFirst({ where: { customerId, visitKey, action: "granted", endedAt: null } });
  if (!grant) return;
  const repeats = { customerId, repeatsConsentOf: visitKey, undoneAt: null };
  const next = await tx.visit.findFirst({ where: repeats, orderBy: { at: "asc" } });
  if (next) {
    const at = new Date(Math.min(next.at.getTime(), now));
    await tx.consentEvent.create({
      data: { ...grant, id: undefined, confirmAt: null, at, visitKey: next.key, tabletId: next.tabletId },
    });
    await tx.visit.updateMany({ where: repeats, data: { repeatsConsentOf: next.key } });
  }
  await withdrawConsent(tx, [customerId], { at: now, source: "undo", grants: sql`e.id = ${grant.id}` });
}
