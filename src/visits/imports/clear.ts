import { consentSource, withdrawConsent } from "../../customers/consent/ledger.js";
import type { CustomerTable } from "../../customers/tables.js";
import { markCustomersStale } from "../../forecast/stale-marks.js";
import type { Import } from "../../generated/prisma/client.js";
import { type Db, join, raw, type Sql, sql } from "../../platform/database/sql.js";
import { recountCards } from "../counted-visits.js";
import { rematchSales } from "../matching.js";

const CUSTOMERS = 200;
const ROWS = 4000;

/** A customer with any of these has a life in the store beyond the import. A preview of a text is not one. */
const TIES: [CustomerTable, Sql?][] = [
  ["Visit"],
  ["CardEntry"],
  ["Reply"],
  ["ImportCustomer"],
  ["Message", sql`live`],
  ["ConsentEvent", sql`source NOT LIKE ${consentSource("%")}`],
];

/** Returns how many sales went. */
function removeSales(tx: Db, importId: number, ids: number[]): Promise<number> {
  return tx.$executeRaw`
    DELETE FROM "Visit" WHERE ctid = ANY(ARRAY(
      SELECT v.ctid FROM unnest(${ids}::int[]) customer,
        LATERAL (SELECT ctid FROM "Visit" WHERE "customerId" = customer AND "importId" = ${importId} OFFSET 0) v
      LIMIT ${ROWS}))`;
}

async function removeEmptyCustomers(tx: Db, ids: number[]): Promise<void> {
  const untied = TIES.map(
    ([table, test = sql`true`]) =>
      sql`NOT EXISTS (SELECT FROM ${raw(`"${table}"`)} WHERE "customerId" = c.id AND ${test} OFFSET 0)`,
  );
  await tx.$executeRaw`
    DELETE FROM "Customer" c
    WHERE id = ANY(${ids}::int[]) AND chat IS NULL AND "bookedDay" IS NULL AND "leftDay" IS NULL AND ${join(untied, " AND ")}`;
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
  if ((await removeSales(tx, row.id, ids)) === ROWS) return true;
  await tx.importCustomer.deleteMany({ where: { importId: row.id, customerId: { gte: ids[0], lte: ids.at(-1) } } });
  await removeEmptyCustomers(tx, ids);
  if (row.status === "undone") {
    const source = consentSource(row.id);
    await withdrawConsent(tx, ids, { at: now, source: `${source} undone`, grants: sql`e.source = ${source}` });
    const rematched = await rematchSales(tx, ids);
    await recountCards(tx, row.stamps ? ids : rematched);
    await markCustomersStale(tx, ids);
  }
  return true;
}
