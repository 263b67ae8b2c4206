import type { Baseline } from "../campaigns/claim-due.js";
import { type LiftReport, type LiftRow, liftReport } from "../model/lift/index.js";
import { type Db, selectRows, sql } from "../platform/database/sql.js";
import type { Store } from "../stores/store.js";
import { IS_COUNTED } from "../visits/counted.js";

export interface Results extends LiftReport {
  currency: string;
  /** What the figures in money rest on. Without a typical spend and a segment's cost there are none. */
  assumptions: { typicalSpend: number | null; marginPercent: number; segmentCost: number | null };
}

interface Followed extends Pick<LiftRow, "heldOut" | "days" | "visits" | "spend"> {
  id: number;
  baseline: Baseline;
  unpricedVisits: number;
  segments: number;
  offerCost: number;
}

const PAGE = 2000;

/**
 * Each customer from their first live text or held-out text on. A text that failed still counts, as does a customer
 * who later opted out: the held out have no such exits, and dropping them would flatter the texts.
 */
function followCustomers(
  db: Db,
  store: Store,
  today: number,
  after: number,
): Promise<(Followed | { id: number; baseline: null })[]> {
  return selectRows(
    db,
    sql`
    SELECT c.id, first.baseline, first.status = 'held_out' AS "heldOut", ${today} - first.day AS days, since.*,
      (SELECT coalesce(sum(segments), 0) FROM "Message" WHERE "customerId" = c.id AND marketing AND (sid IS NOT NULL OR status = 'unknown')) AS segments,
      (SELECT coalesce(sum(cost), 0) FROM "Offer" WHERE "customerId" = c.id AND "redeemedAt" IS NOT NULL) AS "offerCost"
    FROM (SELECT id FROM "Customer" WHERE "storeId" = ${store.id}::uuid AND id > ${after} ORDER BY id LIMIT ${PAGE}) c
    LEFT JOIN LATERAL (
      SELECT baseline, status, (baseline->>'day')::int AS day FROM "Message"
      WHERE "customerId" = c.id AND marketing AND live AND status <> 'dropped' ORDER BY at LIMIT 1
    ) first ON true
    CROSS JOIN LATERAL (
      SELECT count(*) AS visits, coalesce(sum(spend), 0) AS spend, count(*) - count(spend) AS "unpricedVisits" FROM (
        SELECT sum(amount) AS spend FROM "Visit" v
        WHERE "customerId" = c.id AND day >= first.day AND day < ${today} AND ${IS_COUNTED} GROUP BY day
      ) days
    ) since
    ORDER BY c.id`,
  );
}

/** Whether the texts pay, judged against the holdout. */
export async function measureResults(db: Db, store: Store, now: number): Promise<Results> {
  const { currency, marginPercent, segmentCost, holdoutPercent } = store.settings;
  const { typicalSpend } = store;
  const rows: LiftRow[] = [];
  for (let after: number | undefined = 0; after !== undefined; ) {
    const page = await followCustomers(db, store, store.dayAt(now), after);
    for (const customer of page) {
      if (!customer.baseline) continue;
      const { baseline, heldOut, days, visits, spend, unpricedVisits, segments, offerCost } = customer;
      const cost = segments * (segmentCost ?? 0) + offerCost;
      rows.push({ ...baseline, heldOut, days, visits, spend: spend + unpricedVisits * (typicalSpend ?? 0), cost });
    }
    after = page[PAGE - 1]?.id;
  }
  const isPriced = typicalSpend !== null && segmentCost !== null;
  const report = liftReport(rows, {
    margin: isPriced ? marginPercent / 100 : null,
    holdoutShare: holdoutPercent / 100,
  });
  return { ...report, currency, assumptions: { typicalSpend, marginPercent, segmentCost } };
}
