import type { Db } from "../platform/database/sql.js";

export const PAGE_SIZE = 1000;

/** The ids of a store's customers in order, a page at a time: a statement over one page keeps no tablet waiting. */
export async function* customerPages(db: Db, storeId: string, size = PAGE_SIZE): AsyncGenerator<number[]> {
  for (let after: number | undefined = 0; after !== undefined; ) {
    const [{ ids }]: [{ ids: number[] }] = await db.$queryRaw`SELECT ARRAY(
      SELECT id FROM "Customer" WHERE "storeId" = ${storeId}::uuid AND id > ${after} ORDER BY id LIMIT ${size}) AS ids`;
    if (ids.length > 0) yield ids;
    after = ids[size - 1];
  }
}

/** Stops counting at `most`. */
export async function countCustomers(db: Db, storeId: string, most: number): Promise<number> {
  const [{ count }] = await db.$queryRaw<[{ count: number }]>`
    SELECT count(*)::int FROM (SELECT FROM "Customer" WHERE "storeId" = ${storeId}::uuid LIMIT ${most}) counted`;
  return count;
}
