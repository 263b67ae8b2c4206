import { type Db, type Sql, sql, timestamp } from "../platform/database/sql.js";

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
