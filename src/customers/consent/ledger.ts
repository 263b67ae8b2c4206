import { markStale } from "../../forecast/stale-marks.js";
import type { Sql } from "../../platform/database/sql.js";
import { type Db, empty, records, sql, timestamp } from "../../platform/database/sql.js";
import type { Store } from "../../stores/store.js";
import { IS_SUPPRESSED } from "./suppression.js";
import { consentWording } from "./terms.js";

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

const COLUMNS = {
  customerId: "int",
  at: "timestamp",
  source: "text",
  tabletId: "uuid",
  visitKey: "text",
  wording: "text",
};

/**
 * Writes consent to the ledger, except for those who have opted out or have already agreed to the same wording.
 * With `confirmAt`, the entries of those who had no consent before ask for a confirmation text.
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
      INSERT INTO "ConsentEvent" ("storeId", "customerId", action, at, source, "tabletId", "visitKey", wording, "confirmAt")
      SELECT "storeId", "customerId", 'granted', at, source, "tabletId", "visitKey", wording,
        CASE WHEN "isFirst" THEN ${confirmTime}::timestamp END
      FROM granted
    )
    UPDATE "Customer" c SET "consentAt" = g.at FROM granted g
    WHERE c.id = g."customerId" AND c.id = ANY(ARRAY(SELECT "customerId" FROM granted WHERE "isFirst"))`);
}

/** An undone visit may have been a mistyped number, whose owner agreed to nothing. */
export async function withdrawConsentOfVisit(tx: Db, customerId: number, visitKey: string, now: number): Promise<void> {
  const latest = await tx.consentEvent.findFirst({ where: { customerId }, orderBy: { id: "desc" } });
  if (latest?.visitKey === visitKey) await withdrawConsent(tx, [customerId], { at: now, source: "undo" });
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

export interface Withdrawal {
  at: number;
  source: string;
  tabletId?: string | null;
  /** What the person wrote. */
  wording?: string;
  /** A test for `currentGrants`, which spares those whose consent does not pass it. */
  onlyIf?: Sql;
}

/**
 * The one way that consent ends. By itself it is no opt-out: the customer can still agree at the counter.
 * It marks them stale.
 */
export async function withdrawConsent(
  tx: Db,
  ids: number[],
  { at, source, tabletId, wording, onlyIf }: Withdrawal,
): Promise<void> {
  if (ids.length === 0) return;
  await tx.$executeRaw`
    WITH withdrawn AS (
      UPDATE "Customer" c SET "consentAt" = NULL
      WHERE id = ANY(${ids}::int[]) ${onlyIf ? sql`AND "consentAt" IS NOT NULL AND ${currentGrants(onlyIf)}` : empty}
      RETURNING id, "storeId"
    ), logged AS (
      INSERT INTO "ConsentEvent" ("storeId", "customerId", action, at, source, "tabletId", wording)
      SELECT "storeId", id, 'withdrawn', ${timestamp(at)}::timestamp, ${source}, ${tabletId ?? null}::uuid, ${wording ?? null}::text
      FROM withdrawn
    ) ${markStale(sql`SELECT id, "storeId", NULL::int FROM withdrawn`)}`;
}
