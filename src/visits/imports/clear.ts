import { allUndoneIn, consentSource, withdrawConsent } from "../../customers/consent/ledger.js";
import { lockCustomers } from "../../customers/locks.js";
import { markCustomersStale } from "../../forecast/stale-marks.js";
import type { Import } from "../../generated/prisma/client.js";
import { countRow, type Db, join, raw, selectRows, sql } from "../../platform/database/sql.js";
import { clearAmounts } from "./repeated-sales.js";

const CUSTOMERS = 200;
const ROWS = 4000;

/** A customer with a row in any of these has a life in the store beyond the import. */
const TIES = ["Visit", "CardEntry", "Message", "Reply", "ImportCustomer"];

/** Returns how many visits went. Only a published import gave stamps, and an undone visit has already lost its own. */
async function removeVisits(tx: Db, row: Import, ids: number[]): Promise<number> {
  const [{ count }] = await selectRows(
    tx,
    countRow,
    sql`SELECT count(*) FROM removed`,
    sql`WITH removed AS (
      DELETE FROM "Visit" WHERE ctid = ANY(ARRAY(
        SELECT v.ctid FROM unnest(${ids}::int[]) customer,
          LATERAL (SELECT ctid FROM "Visit" WHERE "customerId" = customer AND "importId" = ${row.id} OFFSET 0) v
        LIMIT ${ROWS}))
      RETURNING "customerId", stamps, "undoneAt"
    ), unstamped AS (
      UPDATE "Customer" c SET stamps = c.stamps - taken.stamps
      FROM (SELECT "customerId", sum(stamps) AS stamps FROM removed WHERE stamps > 0 AND "undoneAt" IS NULL GROUP BY 1) taken
      WHERE ${row.status === "undone"} AND c.id = taken."customerId" AND c.id = ANY(${ids}::int[]))`,
  );
  return count;
}

async function removeEmptyCustomers(tx: Db, ids: number[]): Promise<void> {
  const untied = TIES.map((table) => raw(`NOT EXISTS (SELECT FROM "${table}" WHERE "customerId" = c.id OFFSET 0)`));
  await tx.$executeRaw`
    DELETE FROM "Customer" c
    WHERE id = ANY(${ids}::int[]) AND "bookedDay" IS NULL AND "leftDay" IS NULL AND ${join(untied, " AND ")}
      AND NOT EXISTS (SELECT FROM "ConsentEvent" WHERE "customerId" = c.id AND source NOT LIKE ${consentSource("%")} OFFSET 0)`;
}

async function removeRejected(tx: Db, importId: number): Promise<number> {
  return tx.$executeRaw`
    DELETE FROM "RejectedRow" WHERE "importId" = ${importId} AND id = ANY(ARRAY(
      SELECT id FROM "RejectedRow" WHERE "importId" = ${importId} ORDER BY id LIMIT ${ROWS}))`;
}

/** Removes the next piece of an import that was undone or never finished. False if nothing was left. */
export async function clearPage(tx: Db, row: Import, now: number): Promise<boolean> {
  const page = await tx.importCustomer.findMany({
    where: { importId: row.id },
    orderBy: { customerId: "asc" },
    take: CUSTOMERS,
    select: { customerId: true },
  });
  if (page.length === 0) return (await removeRejected(tx, row.id)) > 0;
  const ids = page.map(({ customerId }) => customerId);
  await lockCustomers(tx, ids);
  if ((await removeVisits(tx, row, ids)) === ROWS) return true;
  await clearAmounts(tx, row.id, ids);
  await tx.importCustomer.deleteMany({ where: { importId: row.id, customerId: { gte: ids[0], lte: ids.at(-1) } } });
  await removeEmptyCustomers(tx, ids);
  if (row.status === "undone") {
    const source = consentSource(row.id);
    const restsOnItAlone = sql`bool_or(e.source = ${source}) AND ${allUndoneIn(raw('"Import"'))}`;
    await withdrawConsent(tx, ids, { at: now, source: `${source} undone`, onlyIf: restsOnItAlone });
    await markCustomersStale(tx, ids);
  }
  return true;
}
