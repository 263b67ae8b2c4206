import { raw, sql } from "../platform/database/sql.js";

/** Whether the visit `v` came from no import, or from one that is published. */
export const IS_PUBLISHED = raw(`(v."importId" IS NULL
  OR EXISTS (SELECT FROM "Import" i WHERE i.id = v."importId" AND i.status = 'published'))`);

/** Whether the visit `v` counts. */
export const IS_COUNTED = sql`(v."undoneAt" IS NULL AND ${IS_PUBLISHED})`;

/** One row for the customer `c`: their visit days in order, their spend, and how many of the days carry an amount. */
export const VISIT_HISTORY = sql`
  SELECT coalesce(array_agg(day ORDER BY day), '{}') AS days, coalesce(sum(spend), 0) AS spend, count(spend) AS "pricedDays"
  FROM (SELECT day, sum(amount) AS spend FROM "Visit" v WHERE "customerId" = c.id AND ${IS_COUNTED} GROUP BY day) days`;
