import type { Customer } from "../../generated/prisma/client.js";
import { consentWording } from "../../messaging/compose.js";
import type { Sql } from "../../platform/database/sql.js";
import { type Db, records, sql, timestamp } from "../../platform/database/sql.js";
import type { Store } from "../../stores/store.js";
import { IS_SUPPRESSED } from "./suppression.js";

export interface Grant {
  store: Store;
  customerId: number;
  at: number;
  source: string;
  tabletId?: string | null;
  visitKey?: string;
  /** What they agreed to, if not the store's current wording. */
  wording?: string;
}

const COLUMNS = `"customerId" int, at timestamp, source text, "tabletId" uuid, "visitKey" text, wording text`;

/**
 * Writes consent to the ledger, except for those who have opted out or have already agreed to the same wording.
 * With `confirmAt`, a confirmation text is queued for those who had no consent before.
 * The caller marks the customers stale.
 */
export async function grantConsent(
  db: Db,
  grants: readonly Grant[],
  { confirmAt }: { confirmAt?: number } = {},
): Promise<void> {
  if (grants.length === 0) return;
  const rows = grants.map(({ store, at, wording, ...grant }) => ({
    ...grant,
    at: timestamp(at),
    wording: wording ?? consentWording(store),
  }));
  const confirmTime = confirmAt === undefined ? null : timestamp(confirmAt);
  await db.$executeRaw(sql`
    WITH granted AS (
      SELECT DISTINCT ON (c.id) r.*, c."storeId", c."consentAt" IS NULL AS "isFirst"
      FROM ${records(rows, COLUMNS)},
        LATERAL (SELECT * FROM "Customer" WHERE id = r."customerId" LIMIT 1) c,
        LATERAL (SELECT id, salt FROM "Store" WHERE id = c."storeId" LIMIT 1) s
      WHERE NOT ${IS_SUPPRESSED} AND (c."consentAt" IS NULL OR NOT EXISTS (
        SELECT FROM "ConsentEvent" WHERE "customerId" = c.id AND wording = r.wording OFFSET 0))
      ORDER BY c.id, r.at
    ), logged AS (
      INSERT INTO "ConsentEvent" ("storeId", "customerId", action, at, source, "tabletId", "visitKey", wording)
      SELECT "storeId", "customerId", 'granted', at, source, "tabletId", "visitKey", wording FROM granted
    ), confirmed AS (
      INSERT INTO "Message" (id, "storeId", "customerId", kind, marketing, key, status, at, "dueAt")
      SELECT gen_random_uuid(), "storeId", "customerId", 'confirmation', false,
        concat('confirmation ', "customerId", ' ', t::date), 'queued', t, t
      FROM granted, (SELECT ${confirmTime}::timestamp AS t) due WHERE "isFirst" AND t IS NOT NULL
      ON CONFLICT DO NOTHING
    )
    UPDATE "Customer" c SET "consentAt" = g.at FROM granted g
    WHERE c.id = g."customerId" AND c.id = ANY(ARRAY(SELECT "customerId" FROM granted WHERE "isFirst"))`);
}

/** For consent that lapses without an opt-out, and may be given again at the counter. */
export async function lapseConsent(
  tx: Db,
  { id, storeId }: Pick<Customer, "id" | "storeId">,
  source: string,
  now: number,
): Promise<void> {
  await tx.customer.update({ where: { id }, data: { consentAt: null } });
  await tx.consentEvent.create({ data: { storeId, customerId: id, action: "withdrawn", source, at: new Date(now) } });
}

/** An undone visit may have been a mistyped number, whose owner agreed to nothing. */
export async function lapseConsentOfVisit(tx: Db, customerId: number, visitKey: string, now: number): Promise<void> {
  const latest = await tx.consentEvent.findFirst({ where: { customerId }, orderBy: { id: "desc" } });
  if (latest?.visitKey === visitKey) await lapseConsent(tx, { id: customerId, storeId: latest.storeId }, "undo", now);
}

/** How the consent ledger names an import. */
export function consentSource(importId: number | "" | "%"): string {
  return `import ${importId}`;
}

/** Whether the grants `e` behind the present consent of the customer `c` pass a test, which is an aggregate. */
export function currentGrants(test: Sql): Sql {
  return sql`(SELECT ${test} FROM "ConsentEvent" e WHERE e."customerId" = c.id AND e.action = 'granted' AND e.at >= c."consentAt")`;
}

/** A test for `currentGrants`: each came from an import that this table of imports shows as undone. */
export function allUndoneIn(imports: Sql): Sql {
  return sql`bool_and(EXISTS (
    SELECT FROM ${imports} i
    WHERE i."storeId" = c."storeId" AND i.status::text = 'undone' AND e.source = ${consentSource("")}::text || i.id))`;
}

/** Ends the consent of those whose grants pass the test. That is no opt-out: they can still agree at the counter. */
export async function withdrawConsent(tx: Db, ids: number[], test: Sql, source: string, now: number): Promise<void> {
  if (ids.length === 0) return;
  await tx.$executeRaw`
    WITH withdrawn AS (
      UPDATE "Customer" c SET "consentAt" = NULL
      WHERE id = ANY(${ids}::int[]) AND "consentAt" IS NOT NULL AND ${currentGrants(test)}
      RETURNING id, "storeId")
    INSERT INTO "ConsentEvent" ("storeId", "customerId", action, at, source)
    SELECT "storeId", id, 'withdrawn', ${timestamp(now)}::timestamp, ${source} FROM withdrawn`;
}
