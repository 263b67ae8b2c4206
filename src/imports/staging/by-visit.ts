import { type Sql, sql } from "../../platform/database/sql.js";

/**
 * For an UPDATE of the visits that a file's rows belong to: the condition that finds them, and each one's total amount.
 * An import outruns the planner's statistics, so it is left no choice: there is no join, which it might do pair by
 * pair, and it cannot count the keys, thousands of which would make it read the whole table.
 */
export function byVisit(
  storeId: string,
  rows: readonly { key: string; amount: number | null }[],
): { isListed: Sql; total: Sql } {
  const totals = new Map<string, number | null>();
  for (const { key, amount } of rows) {
    const soFar = totals.get(key) ?? null;
    totals.set(key, amount === null ? soFar : (soFar ?? 0) + amount);
  }
  return {
    isListed: sql`"storeId" = ${storeId}::uuid AND key = ANY(ARRAY(SELECT unnest(${[...totals.keys()]}::text[])))`,
    total: sql`(${JSON.stringify(Object.fromEntries(totals))}::jsonb ->> key)::bigint`,
  };
}
