// A counter tablet sends no amount, so a till's row for the same visit supplies it.
import { type Db, selectRows, sql } from "../../platform/database/sql.js";
import { MAX_AMOUNT } from "../values/amounts.js";
import { byVisit } from "./by-visit.js";
import type { Target } from "./write.js";

export interface TillAmount {
  /** The tablet's visit. */
  key: string;
  amount: number;
}

export async function stageAmounts(tx: Db, { id, storeId }: Target, amounts: TillAmount[]): Promise<void> {
  if (amounts.length === 0) return;
  const { isListed, total } = byVisit(storeId, amounts);
  await tx.$executeRaw`
    UPDATE "Visit" SET "tillImportId" = ${id},
      "tillAmount" = least(CASE WHEN "tillImportId" = ${id} THEN "tillAmount" ELSE 0 END + ${total}, ${MAX_AMOUNT}::int)
    WHERE ${isListed} AND amount IS NULL`;
}

/** Returns the customers whose spending changed. */
export async function settleAmounts(tx: Db, importId: number, customerIds: number[]): Promise<number[]> {
  const filled = await selectRows<{ id: number }>(
    tx,
    sql`SELECT DISTINCT "customerId" AS id FROM filled`,
    sql`WITH filled AS (
      UPDATE "Visit" SET amount = "tillAmount" WHERE "tillImportId" = ${importId} AND "customerId" = ANY(${customerIds}::int[])
      RETURNING "customerId")`,
  );
  return filled.map(({ id }) => id);
}

export async function clearAmounts(tx: Db, importId: number, customerIds: number[]): Promise<void> {
  await tx.visit.updateMany({
    where: { tillImportId: importId, customerId: { in: customerIds } },
    data: { amount: null, tillAmount: null, tillImportId: null },
  });
}
