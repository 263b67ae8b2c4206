import { type Db, records, sql, timestamp } from "../platform/database/sql.js";
import type { Store } from "../stores/store.js";
import { consentWording } from "../texts/compose.js";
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
