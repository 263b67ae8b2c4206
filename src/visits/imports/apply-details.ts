import { z } from "zod";
import { consentSource, grantConsent, withdrawConsent } from "../../customers/consent/ledger.js";
import { findCustomer } from "../../customers/find-customers.js";
import { HAS_ERASED_CODE, keepIdentity } from "../../customers/identities.js";
import { markCustomersStale } from "../../forecast/stale-marks.js";
import type { Import } from "../../generated/prisma/client.js";
import { type Db, raw, type Sql, selectRows, sql } from "../../platform/database/sql.js";
import type { Store } from "../../stores/store.js";
import { presentTerms } from "../../stores/terms.js";
import { recountCards } from "../counted-visits.js";
import { rematchSales } from "../matching.js";

const PAGE = 500;

/** The file fills a gap and overwrites nothing. Someone else may have taken the value since it was staged. */
function filled(column: "code" | "phone"): Sql {
  const name = raw(column);
  return sql`coalesce(c.${name}, (SELECT p.${name} WHERE NOT EXISTS (
    SELECT FROM "Customer" WHERE "storeId" = c."storeId" AND ${name} = p.${name})))`;
}

/** `agreed` is the number that the file's yes holds for. */
const appliedRow = z.object({
  id: z.int(),
  agreed: z.string().nullable(),
  refuses: z.boolean(),
  isChanged: z.boolean(),
  secondCodes: z.array(z.string()),
});

/** Gives the next of a published import's customers their details, stamps and consent. False if none were left. */
export async function applyDetailsToPage(tx: Db, store: Store, row: Import, now: number): Promise<boolean> {
  const page = await selectRows(
    tx,
    appliedRow,
    sql`SELECT "customerId" AS id, "secondCodes", consent IS FALSE AND "hadConsent" AS refuses, u.id IS NOT NULL AS "isChanged",
          CASE WHEN consent AND p.phone = coalesce(u.phone, p."oldPhone") THEN (
            SELECT p.phone FROM "Store" s, (SELECT p.code) c WHERE s.id = ${store.id}::uuid AND NOT ${HAS_ERASED_CODE}
          ) END AS agreed
        FROM pending p LEFT JOIN updated u ON u.id = p."customerId" ORDER BY 1`,
    sql`WITH pending AS MATERIALIZED (
      SELECT p.*, c.phone AS "oldPhone", c."consentAt" IS NOT NULL AS "hadConsent",
        (c.code IS NULL AND p.code IS NOT NULL) OR (c.phone IS NULL AND p.phone IS NOT NULL)
          OR (c.name IS NULL AND p.name IS NOT NULL) AS "hasGap"
      FROM (
        SELECT * FROM "ImportCustomer" WHERE "importId" = ${row.id} AND "customerId" > ${row.settledThrough}
        ORDER BY "customerId" LIMIT ${PAGE}
      ) p, LATERAL (SELECT * FROM "Customer" WHERE id = p."customerId" LIMIT 1) c
    ), updated AS (
      UPDATE "Customer" c SET code = ${filled("code")}, phone = ${filled("phone")}, name = coalesce(c.name, p.name)
      FROM pending p WHERE c.id = p."customerId" AND c.id = ANY(ARRAY(SELECT "customerId" FROM pending WHERE "hasGap"))
      RETURNING c.id, c.phone)`,
  );
  if (page.length === 0) return false;
  const ids = page.map(({ id }) => id);

  for (const { id, secondCodes } of page) {
    for (const code of secondCodes) {
      if (!(await findCustomer(tx, { store, code, phone: null })))
        await keepIdentity(tx, { id, storeId: store.id }, "code", code, "second");
    }
  }
  const source = consentSource(row.id);
  const terms = {
    ...presentTerms(store),
    wording: `Yes in the column "${row.consentColumn}" of ${row.fileName} (import ${row.id})`,
  };
  const grants = page.flatMap(({ id, agreed }) =>
    agreed ? { store, customerId: id, phone: agreed, at: now, source, terms } : [],
  );
  await grantConsent(tx, grants, now);
  const refusing = page.filter(({ refuses }) => refuses).map(({ id }) => id);
  await withdrawConsent(tx, refusing, {
    at: now,
    source: `${source} said no`,
    grants: sql`e.source LIKE ${consentSource("%")}`,
  });

  const rematched = await rematchSales(tx, ids);
  await recountCards(tx, row.stamps ? ids : rematched);
  const changed = page.filter(({ agreed, isChanged }) => agreed || isChanged || row.stamps).map(({ id }) => id);
  await markCustomersStale(tx, [...rematched, ...changed]);

  const through = ids[ids.length - 1];
  // The details now live with the customers alone, where a correction or an erasure reaches them.
  await tx.$executeRaw`
    UPDATE "ImportCustomer" SET code = NULL, phone = NULL, name = NULL, "secondCodes" = '{}'
    WHERE "importId" = ${row.id} AND "customerId" BETWEEN ${ids[0]} AND ${through}`;
  await tx.import.update({ where: { id: row.id }, data: { settledThrough: through }, select: { id: true } });
  return true;
}
