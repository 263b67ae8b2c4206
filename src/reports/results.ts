import { z } from "zod";
import { lotOf } from "../campaigns/holdout.js";
import { baselineSchema } from "../campaigns/send-due.js";
import { customerPages } from "../customers/paging.js";
import { costOf, isPriced, usesSchema, usesWhere } from "../messaging/cost.js";
import type { Day } from "../model/day.js";
import type { LiftRow } from "../model/lift/baseline.js";
import { type LiftReport, liftReport } from "../model/lift/report.js";
import { type Db, raw, selectRows, sql } from "../platform/database/sql.js";
import { endedRounds, isInComparison, roundOfMessage } from "../stores/holdout-rounds.js";
import type { Store } from "../stores/store.js";
import { IS_COUNTED } from "../visits/counted-visits.js";
import { dataEnd, dataThrough } from "../visits/coverage.js";
import type { SummaryKind } from "./summaries.js";

export interface Results extends LiftReport {
  currency: string;
  dataThrough: string | null;
  /** True in a sandbox, where previews stand in for texts. Nobody reads them, so their true effect is none. */
  isSimulated: boolean;
  /** What the figures in money rest on. Without a typical spend and a segment's cost there are none. */
  assumptions: { typicalSpend: number | null; marginPercent: number; segmentCost: number | null };
}

const followedRow = z.object({
  id: z.int(),
  round: z.int(),
  baseline: baselineSchema,
  heldOut: z.boolean(),
  days: z.int(),
  visits: z.int(),
  spend: z.number(),
  unpricedVisits: z.int(),
  uses: usesSchema,
  offerCost: z.number(),
});

type Followed = z.output<typeof followedRow>;

/** Whether the provider may have charged for the message. */
export const IS_CHARGED = raw("(sid IS NOT NULL OR status = 'unknown')");

/**
 * Each customer in each round, from their first live or held-out text in it until the day that `ends` gives for it.
 * A text that failed still counts, as does a customer who later opted out: the held out have no such exits, and
 * dropping them would flatter the texts.
 */
function followCustomers(db: Db, store: Store, ends: Day[], ids: number[]): Promise<Followed[]> {
  // Texts of the first release do not say whose lot they followed, so after a merge it is not known.
  const drawnFor = sql`coalesce((m.baseline->>'drawnFor')::int, CASE WHEN c."mergedIds" = '{}' THEN c.id END)`;
  return selectRows(
    db,
    followedRow,
    sql`
    SELECT c.id, texts.*, greatest(0, span.until - span.first) AS days, since.*
    FROM unnest(${ids}::int[]) wanted(id)
    CROSS JOIN LATERAL (SELECT id, "mergedIds" FROM "Customer" WHERE id = wanted.id LIMIT 1) c
    CROSS JOIN LATERAL (
      SELECT ${roundOfMessage(store)} AS round, (array_agg(baseline ORDER BY at))[1] AS baseline,
        (array_agg(status ORDER BY at))[1] = 'held_out' AS "heldOut",
        ${usesWhere(sql`${IS_CHARGED} OR status = 'preview'`)} AS uses,
        coalesce(sum((SELECT cost FROM "Offer" WHERE "messageId" = m.id AND "redeemedAt" IS NOT NULL)), 0) AS "offerCost"
      FROM "Message" m WHERE "customerId" = c.id AND ${isInComparison(store)} GROUP BY 1
      -- Whoever had two lots is left out even if they agreed. To keep those would favour the larger group.
      HAVING bool_and(baseline IS NULL OR ${drawnFor} IS NOT DISTINCT FROM c.id)
    ) texts
    CROSS JOIN LATERAL (SELECT (baseline->>'day')::int AS first, (${ends}::int[])[round + 1] AS until) span
    CROSS JOIN LATERAL (
      SELECT count(*) AS visits, coalesce(sum(spend), 0) AS spend, count(*) - count(spend) AS "unpricedVisits" FROM (
        SELECT sum(amount) AS spend FROM "Visit" v
        WHERE "customerId" = c.id AND day >= span.first AND day < span.until AND ${IS_COUNTED} GROUP BY day
      ) days
    ) since
    -- A text that a restore presumed sent has no record of how the customer stood before it.
    WHERE baseline IS NOT NULL`,
  );
}

/** It goes by the lot and not by the texts that they had, which depend on how often they came. */
function wasInBothGroups(store: Store, { id, round }: Followed): boolean {
  const mixed = endedRounds(store)[round]?.mixedLots;
  if (!mixed) return false;
  const lot = lotOf(store, id, round);
  return lot >= mixed[0] && lot <= mixed[1];
}

async function measureResults(db: Db, store: Store, now: number): Promise<Results> {
  const { currency, marginPercent, segmentCost, holdoutPercent } = store.settings;
  const { typicalSpend } = store;
  const end = dataEnd(store, store.dayAt(now));
  const ended = endedRounds(store);
  const ends = [...ended.map(({ endedAt }) => Math.min(store.dayAt(endedAt), end)), end];
  const rows: LiftRow[] = [];
  for await (const ids of customerPages(db, store.id)) {
    for (const customer of await followCustomers(db, store, ends, ids)) {
      if (wasInBothGroups(store, customer)) continue;
      const { baseline, round, heldOut, days, visits, spend, unpricedVisits, uses, offerCost } = customer;
      const cost = (costOf(store, uses) ?? 0) + offerCost;
      rows.push({
        ...baseline,
        round,
        heldOut,
        days,
        visits,
        spend: spend + unpricedVisits * (typicalSpend ?? 0),
        cost,
      });
    }
  }
  const report = liftReport(rows, {
    margin: typicalSpend !== null && isPriced(store) ? marginPercent / 100 : null,
    holdoutShare: holdoutPercent / 100,
    round: ended.length,
  });
  const assumptions = { typicalSpend, marginPercent, segmentCost };
  return { ...report, currency, dataThrough: dataThrough(store, now), isSimulated: store.row.sandbox, assumptions };
}

/** Whether the texts pay, judged against the holdout. */
export const RESULTS: SummaryKind<Results> = { name: "results", make: measureResults };
