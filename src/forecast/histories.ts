import { z } from "zod";
import { customerPages } from "../customers/paging.js";
import type { Day } from "../model/day.js";
import { type Db, selectRows, sql } from "../platform/database/sql.js";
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

/** Customers on each day of the months that lead up to the store's latest visit. */
export async function loadRecentTraffic(db: Db, storeId: string, days: number): Promise<Map<Day, number>> {
  const ofStore = sql`"Visit" v WHERE "storeId" = ${storeId}::uuid AND ${IS_COUNTED}`;
  const rows = await selectRows(
    db,
    z.object({ day: z.int(), visitors: z.int() }),
    sql`SELECT day, count(DISTINCT "customerId") AS visitors FROM ${ofStore}
        AND day > (SELECT day FROM ${ofStore} ORDER BY day DESC LIMIT 1) - ${days} GROUP BY day`,
  );
  return new Map(rows.map(({ day, visitors }) => [day, visitors]));
}
