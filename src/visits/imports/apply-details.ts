import { z } from "zod";
import { HAS_ERASED_CODE } from "../../customers/aliases.js";
import { consentSource, grantConsent, withdrawConsent } from "../../customers/consent/ledger.js";
import { markCustomersStale } from "../../forecast/stale-marks.js";
import type { Import } from "../../generated/prisma/client.js";
import { type Db, raw, type Sql, selectRows, sql } from "../../platform/database/sql.js";
import type { Store } from "../../stores/store.js";
import { applyAmounts } from "./repeated-sales.js";

const PAGE = 500;

/** The file fills a gap and overwrites nothing. Someone else may have taken the value since it was staged. */
function filled(column: "code" | "phone"): Sql {
  const name = raw(column);
  return sql`coalesce(c.${name}, (SELECT p.${name} WHERE NOT EXISTS (
    SELECT FROM "Customer" WHERE "storeId" = c."storeId" AND ${name} = p.${name})))`;
}

/** Gives the next of a published import's customers their details, stamps and consent. False if none were left. */
export async function applyDetailsToPage(tx: Db, store: Store, row: Import, now: number): Promise<boolean> {
  const page = sql`SELECT * FROM "ImportCustomer" WHERE "importId" = ${row.id} AND "customerId" > ${row.settledThrough}
    ORDER BY "customerId" LIMIT ${PAGE}`;
  const settled = await selectRows(
    tx,
    z.object({ id: z.int(), consent: z.boolean(), refuses: z.boolean(), isChanged: z.boolean() }),
    sql`SELECT "customerId" AS id, consent IS FALSE AND "hadConsent" AS refuses, u.id IS NOT NULL AS "isChanged",
          CASE WHEN consent AND p.phone = coalesce(u.phone, p."oldPhone") THEN (
            SELECT NOT ${HAS_ERASED_CODE} FROM "Store" s, (SELECT p.code) c WHERE s.id = ${store.id}::uuid
          ) ELSE false END AS consent
        FROM pending p LEFT JOIN updated u ON u.id = p."customerId" ORDER BY 1`,
    sql`WITH pending AS MATERIALIZED (
      SELECT p.*, c.phone AS "oldPhone", c."consentAt" IS NOT NULL AS "hadConsent",
        (c.code IS NULL AND p.code IS NOT NULL) OR (c.phone IS NULL AND p.phone IS NOT NULL)
          OR (c.name IS NULL AND p.name IS NOT NULL) AS "hasGap",
        (SELECT coalesce(sum(stamps), 0) FROM "Visit"
          WHERE ${row.stamps} AND "customerId" = p."customerId" AND "importId" = p."importId") AS stamps
      FROM (${page}) p, LATERAL (SELECT * FROM "Customer" WHERE id = p."customerId" LIMIT 1) c
    ), updated AS (
      UPDATE "Customer" c
      SET code = ${filled("code")}, phone = ${filled("phone")}, name = coalesce(c.name, p.name), stamps = c.stamps + p.stamps
      FROM pending p
      WHERE c.id = p."customerId" AND c.id = ANY(ARRAY(SELECT "customerId" FROM pending WHERE "hasGap" OR stamps > 0))
      RETURNING c.id, c.phone)`,
  );
  if (settled.length === 0) return false;
  const grant = {
    store,
    at: now,
    source: consentSource(row.id),
    wording: `Yes in the column "${row.consentColumn}" of ${row.fileName} (import ${row.id})`,
  };
  await grantConsent(
    tx,
    settled.filter(({ consent }) => consent).map(({ id }) => ({ ...grant, customerId: id })),
  );
  await withdrawConsent(
    tx,
    settled.filter(({ refuses }) => refuses).map(({ id }) => id),
    { at: now, source: `${grant.source} said no`, onlyIf: sql`bool_and(e.source LIKE ${consentSource("%")})` },
  );
  const spenders = await applyAmounts(
    tx,
    row.id,
    settled.map(({ id }) => id),
  );
  const changed = settled.filter(({ consent, refuses, isChanged }) => consent || refuses || isChanged);
  await markCustomersStale(tx, [...new Set([...spenders, ...changed.map(({ id }) => id)])]);
  const through = settled[settled.length - 1].id;
  // The details now live with the customers alone, where a correction or an erasure reaches them.
  await tx.$executeRaw`
    UPDATE "ImportCustomer" SET code = NULL, phone = NULL, name = NULL
    WHERE "importId" = ${row.id} AND "customerId" BETWEEN ${settled[0].id} AND ${through}`;
  await tx.import.update({ where: { id: row.id }, data: { settledThrough: through }, select: { id: true } });
  return true;
}
