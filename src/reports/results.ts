import { z } from "zod";
import { baselineSchema } from "../campaigns/send-due.js";
import { customerPages } from "../customers/paging.js";
import type { LiftRow } from "../model/lift/baseline.js";
import type { LiftReport } from "../model/lift/report.js";
import { liftReport } from "../model/lift/report.js";
import { type Db, raw, selectRows, sql } from "../platform/database/sql.js";
import type { Store } from "../stores/store.js";
import { IS_COUNTED } from "../visits/counted-visits.js";
import type { SummaryKind } from "./summaries.js";

export interface Results extends LiftReport {
  currency: string;
  /** True in a sandbox, where previews stand in for texts. Nobody reads them, so their true effect is none. */
  isSimulated: boolean;
  /** What the figures in money rest on. Without a typical spend and a segment's cost there are none. */
  assumptions: { typicalSpend: number | null; marginPercent: number; segmentCost: number | null };
}

const followedRow = z.object({
  baseline: baselineSchema,
  heldOut: z.boolean(),
  days: z.int(),
  visits: z.int(),
  spend: z.number(),
  unpricedVisits: z.int(),
  segments: z.int(),
  offerCost: z.number(),
});

/** Whether Twilio may have charged for the message. */
export const IS_CHARGED = raw("(sid IS NOT NULL OR status = 'unknown')");

/**
 * Each customer from their first live text or held-out text on. A text that failed still counts, as does a customer
 * who later opted out: the held out have no such exits, and dropping them would flatter the texts.
 */
function followCustomers(
  db: Db,
  { row: { sandbox } }: Store,
  today: number,
  ids: number[],
): Promise<z.output<typeof followedRow>[]> {
  return selectRows(
    db,
    followedRow,
    sql`
    SELECT first.baseline, first.status = 'held_out' AS "heldOut", ${today} - first.day AS days, since.*,
      (SELECT coalesce(sum(segments), 0) FROM "Message" WHERE "customerId" = c.id AND marketing
        AND (${IS_CHARGED} OR (${sandbox} AND status = 'preview'))) AS segments,
      (SELECT coalesce(sum(cost), 0) FROM "Offer" WHERE "customerId" = c.id AND "redeemedAt" IS NOT NULL) AS "offerCost"
    FROM unnest(${ids}::int[]) c(id)
    CROSS JOIN LATERAL (
      SELECT baseline, status, (baseline->>'day')::int AS day FROM "Message"
      WHERE "customerId" = c.id AND marketing AND (live OR ${sandbox}) AND status <> 'dropped' ORDER BY at LIMIT 1
    ) first
    CROSS JOIN LATERAL (
      SELECT count(*) AS visits, coalesce(sum(spend), 0) AS spend, count(*) - count(spend) AS "unpricedVisits" FROM (
        SELECT sum(amount) AS spend FROM "Visit" v
        WHERE "customerId" = c.id AND day >= first.day AND day < ${today} AND ${IS_COUNTED} GROUP BY day
      ) days
    ) since
    -- A text that a restore presumed sent has no record of how the customer stood before it.
    WHERE first.baseline IS NOT NULL`,
  );
}

async function measureResults(db: Db, store: Store, now: number): Promise<Results> {
  const { currency, marginPercent, segmentCost, holdoutPercent } = store.settings;
  const { typicalSpend } = store;
  const rows: LiftRow[] = [];
  for await (const ids of customerPages(db, store.id)) {
    for (const customer of await followCustomers(db, store, store.dayAt(now), ids)) {
      const { baseline, heldOut, days, visits, spend, unpricedVisits, segments, offerCost } = customer;
      const cost = segments * (segmentCost ?? 0) + offerCost;
      rows.push({ ...baseline, heldOut, days, visits, spend: spend + unpricedVisits * (typicalSpend ?? 0), cost });
    }
  }
  const isPriced = typicalSpend !== null && segmentCost !== null;
  const report = liftReport(rows, {
    margin: isPriced ? marginPercent / 100 : null,
    holdoutShare: holdoutPercent / 100,
  });
  const assumptions = { typicalSpend, marginPercent, segmentCost };
  return { ...report, currency, isSimulated: store.row.sandbox, assumptions };
}

/** Whether the texts pay, judged against the holdout. */
export const RESULTS: SummaryKind<Results> = { name: "results", make: measureResults };
