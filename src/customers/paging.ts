import { z } from "zod";
import { type Db, selectRows, sql } from "../platform/database/sql.js";

export const PAGE_SIZE = 1000;

const pageRow = z.object({ ids: z.array(z.int()) });

/** The ids of a store's customers in order, a page at a time: a statement over one page keeps no tablet waiting. */
export async function* customerPages(db: Db, storeId: string, size = PAGE_SIZE): AsyncGenerator<number[]> {
  for (let after: number | undefined = 0; after !== undefined; ) {
    const [{ ids }]: z.output<typeof pageRow>[] = await selectRows(
      db,
      pageRow,
      sql`SELECT ARRAY(
      SELECT id FROM "Customer" WHERE "storeId" = ${storeId}::uuid AND id > ${after} ORDER BY id LIMIT ${size}) AS ids`,
    );
    if (ids.length > 0) yield ids;
    after = ids[size - 1];
  }
}

/** Stops counting at `most`. */
export function countCustomers(db: Db, storeId: string, most: number): Promise<number> {
  return db.customer.count({ where: { storeId }, take: most });
}
