import { z } from "zod";
import { type Db, raw, selectRows, sql } from "../platform/database/sql.js";
import { type Balance, balanceSchema } from "./card.js";

/** Whether the sale `v` came from no import, or from one that is published. */
export const IS_PUBLISHED = raw(`(v."importId" IS NULL
  OR EXISTS (SELECT FROM "Import" i WHERE i.id = v."importId" AND i.status = 'published'))`);

/** Whether the sale `v` stands for a visit that counts. */
export const IS_COUNTED = sql`(v."undoneAt" IS NULL AND v."matchedTo" IS NULL AND ${IS_PUBLISHED})`;

/** One row for the customer `c`: their visit days in order, their spend, and how many of the days carry an amount. */
export const VISIT_HISTORY = sql`
  SELECT coalesce(array_agg(day ORDER BY day), '{}') AS days, coalesce(sum(spend), 0) AS spend, count(spend) AS "pricedDays"
  FROM (SELECT day, sum(amount) AS spend FROM "Visit" v WHERE "customerId" = c.id AND ${IS_COUNTED} GROUP BY day) days`;

/** Whether the customer `c` can be found and exported. Someone whom only an unfinished import knows cannot. */
export const IS_KNOWN = sql`(
  NOT EXISTS (SELECT FROM "ImportCustomer" p JOIN "Import" i ON i.id = p."importId" WHERE p."customerId" = c.id AND i.status <> 'published' OFFSET 0)
  OR EXISTS (SELECT FROM "Visit" v WHERE "customerId" = c.id AND ${IS_PUBLISHED} OFFSET 0)
  OR EXISTS (SELECT FROM "CardEntry" WHERE "customerId" = c.id OFFSET 0))`;

/** Adds up these customers' cards again from their ledgers, and answers with the sums. The store must be locked. */
export async function recountCards(tx: Db, ids: readonly number[]): Promise<(Balance & { id: number })[]> {
  if (ids.length === 0) return [];
  return selectRows(
    tx,
    balanceSchema.extend({ id: z.int() }),
    sql`SELECT * FROM counted`,
    sql`WITH counted AS MATERIALIZED (
      SELECT c.id, ARRAY(
        WITH given AS (
          SELECT terms, stamps FROM "Visit" v WHERE "customerId" = c.id AND stamps <> 0 AND ${IS_COUNTED}
          UNION ALL SELECT terms, stamps FROM "CardEntry" WHERE "customerId" = c.id AND kind <> 'reward' AND "undoneAt" IS NULL)
        SELECT (SELECT coalesce(sum(stamps), 0)::int FROM given WHERE terms = n)
        FROM generate_series(0, (SELECT max(terms) FROM given)) n ORDER BY n
      ) AS "stampsEarned",
      (SELECT count(*)::int FROM "CardEntry" WHERE "customerId" = c.id AND kind = 'reward' AND "undoneAt" IS NULL) AS "rewardsRedeemed"
      FROM unnest(${[...new Set(ids)]}::int[]) c(id)
    ), saved AS (
      UPDATE "Customer" c SET "stampsEarned" = n."stampsEarned", "rewardsRedeemed" = n."rewardsRedeemed" FROM counted n
      WHERE c.id = n.id AND c.id = ANY(ARRAY(SELECT id FROM counted))
        AND (c."stampsEarned", c."rewardsRedeemed") <> (n."stampsEarned", n."rewardsRedeemed"))`,
  );
}
