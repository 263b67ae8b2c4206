import { z } from "zod";
import { customerPages } from "../customers/paging.js";
import type { Day } from "../model/day.js";
import { type Db, type Sql, selectRows, sql } from "../platform/database/sql.js";
import { IS_COUNTED, VISIT_HISTORY } from "../visits/counted-visits.js";

export interface Histories {
  /** Those with a visit. Their days are sorted and distinct. */
  customers: { days: Day[]; leftOn: Day | null }[];
  /** Of a visit day, over those that carry an amount. */
  meanSpend: number | null;
}

/** A page at a time, so that tablets are served in between. */
export async function loadHistories(db: Db, storeId: string): Promise<Histories> {
  const customers: Histories["customers"] = [];
  let spend = 0;
  let pricedDays = 0;
  for await (const ids of customerPages(db, storeId)) {
    const page = await selectRows(
      db,
      z.object({ days: z.array(z.int()), leftOn: z.int().nullable(), spend: z.number(), pricedDays: z.int() }),
      sql`SELECT c."leftDay" AS "leftOn", history.* FROM "Customer" c, LATERAL (${VISIT_HISTORY}) history
          WHERE c.id = ANY(${ids}::int[]) ORDER BY c.id`,
    );
    for (const customer of page) {
      if (customer.days.length > 0) customers.push(customer);
      spend += customer.spend;
      pricedDays += customer.pricedDays;
    }
  }
  return { customers, meanSpend: pricedDays > 0 ? spend / pricedDays : null };
}

const trafficRow = z.object({ day: z.int(), visitors: z.int(), posted: z.int() });

/** A day's customers, and about how many of them were posted rather than imported. */
export type Traffic = z.output<typeof trafficRow>;

const visitsOf = (storeId: string): Sql => sql`"Visit" v WHERE "storeId" = ${storeId}::uuid AND ${IS_COUNTED}`;

/** The days of the store's first and last visits. */
export async function findVisitSpan(db: Db, storeId: string): Promise<{ first: Day; last: Day } | null> {
  const [span] = await selectRows(
    db,
    z.object({ first: z.int(), last: z.int() }),
    sql`SELECT * FROM (SELECT day AS first FROM ${visitsOf(storeId)} ORDER BY day LIMIT 1) earliest,
        (SELECT day AS last FROM ${visitsOf(storeId)} ORDER BY day DESC LIMIT 1) latest`,
  );
  return span ?? null;
}

/** In order, and only the days with a visit. */
export function loadTraffic(db: Db, storeId: string, from: Day, through: Day): Promise<Traffic[]> {
  return selectRows(
    db,
    trafficRow,
    sql`SELECT day, count(DISTINCT "customerId") AS visitors,
          least(count(DISTINCT "customerId"), count(*) FILTER (WHERE "importId" IS NULL)) AS posted
        FROM ${visitsOf(storeId)} AND day BETWEEN ${from} AND ${through} GROUP BY day ORDER BY day`,
  );
}
