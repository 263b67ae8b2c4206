import { Refusal } from "../../refusal.js";
import { groupBy } from "../group-by.js";
import { type Estimate, mapEstimate } from "../statistics.js";
import type { LiftRow } from "./baseline.js";
import { effectOn } from "./effect.js";

export interface LiftOptions {
  /** The share of spend that is profit before the cost of texts and offers, from 0 to 1; null if money is not known. */
  margin: number | null;
  holdoutShare: number;
  /** The round under way, if it may have no rows yet. */
  round?: number;
}

type Unknown = "too-early" | "no-holdout";
export type VisitsVerdict = Unknown | "more" | "fewer";
export type ProfitVerdict = Unknown | "no-prices" | "pays" | "loses";

/** Totals over the texted customers, with money in minor units. They are null until enough customers can be compared. */
export interface LiftReport {
  /** What is known of profit, or else of visits. */
  verdict: VisitsVerdict | ProfitVerdict;
  visitsVerdict: VisitsVerdict;
  profitVerdict: ProfitVerdict;
  summary: string;
  texted: number;
  heldOut: number;
  /** Customers of the round under way who do not count yet. */
  waiting: number;
  cost: number;
  extraVisits: Estimate | null;
  /** Extra visits as a share of those that would have been made anyway. */
  lift: Estimate | null;
  extraSpend: Estimate | null;
  profit: Estimate | null;
}

const FEWEST_IN_EACH_GROUP = 20;
const SHORTEST_WAIT = 28;
const LONGEST_WAIT = 90;

const ON_VISITS = {
  "too-early": "It is too early to tell whether the texts bring more visits.",
  more: "The texts bring more visits.",
  fewer: "Texted customers come less often than those held out.",
};

const ON_PROFIT = {
  "too-early": "It is too early to tell whether they pay.",
  "no-prices": "Set your typical spend and the cost of a segment to see whether they pay.",
  pays: "They earn more than they cost.",
  loses: "They cost more than they earn.",
};

/**
 * Whether they have been watched for long enough to count. A text may only bring a visit forward, and it takes a cycle
 * for the held-out customers to make that visit too.
 */
export function hasWaited({ days, cycleDays }: LiftRow): boolean {
  return days >= Math.min(Math.max(cycleDays ?? 0, SHORTEST_WAIT), LONGEST_WAIT);
}

function canCompare(rows: readonly LiftRow[]): boolean {
  const heldOut = rows.filter((row) => row.heldOut).length;
  return Math.min(heldOut, rows.length - heldOut) >= FEWEST_IN_EACH_GROUP;
}

function verdictOf<T>({ low, high }: Estimate, above: T, below: T): T | "too-early" {
  if (low > 0) return above;
  return high < 0 ? below : "too-early";
}

function check(rows: readonly LiftRow[], { margin, holdoutShare }: LiftOptions): void {
  if (!((margin === null || (margin >= 0 && margin <= 1)) && holdoutShare >= 0 && holdoutShare <= 1)) {
    throw new Refusal("The margin and the holdout share are each a number from 0 to 1.");
  }
  const bad = rows.findIndex(
    ({ days, visits, spend, cost, expectedVisits, visitsBefore, cycleDays, spendBefore }) =>
      !Number.isFinite(
        days + visits + spend + cost + expectedVisits + visitsBefore + (cycleDays ?? 0) + (spendBefore ?? 0),
      ),
  );
  if (bad >= 0) throw new Refusal(`Row ${bad + 1} lacks a figure, or has one that is not a number.`);
}

/** Compares the texted customers with those held out. Its intervals hold however often it is read. */
export function liftReport(allRows: readonly LiftRow[], options: LiftOptions): LiftReport {
  check(allRows, options);
  const rounds = groupBy(allRows, (row) => row.round ?? 0);
  const current = rounds.get(options.round ?? Math.max(...rounds.keys())) ?? [];
  const compared = [...rounds.values()].map((round) => round.filter(hasWaited)).filter(canCompare);
  const ready = current.filter(hasWaited);
  const rows = compared.length > 0 ? compared.flat() : ready;
  const texted = rows.filter((row) => !row.heldOut);
  const cost = texted.reduce((total, row) => total + row.cost, 0);
  const isCurrentCounted = compared.length === 0 || canCompare(ready);
  const counts = {
    texted: texted.length,
    heldOut: rows.length - texted.length,
    waiting: current.length - (isCurrentCounted ? ready.length : 0),
    cost,
  };
  if (compared.length === 0) return { ...noComparison(counts, options), ...counts };

  const extraVisits = effectOn(compared, "visits");
  const { margin } = options;
  const extraSpend = margin === null ? null : mapEstimate(effectOn(compared, "spend"), Math.round);
  const profit = extraSpend && mapEstimate(extraSpend, (spend) => Math.round(spend * (margin ?? 0) - cost));
  const visitsAnyway = texted.reduce((total, row) => total + row.visits, 0) - extraVisits.value;
  const visitsVerdict = verdictOf(extraVisits, "more" as const, "fewer" as const);
  const profitVerdict = profit ? verdictOf(profit, "pays" as const, "loses" as const) : "no-prices";
  return {
    verdict: profitVerdict === "pays" || profitVerdict === "loses" ? profitVerdict : visitsVerdict,
    visitsVerdict,
    profitVerdict,
    summary: `${ON_VISITS[visitsVerdict]} ${ON_PROFIT[profitVerdict]}`,
    ...counts,
    extraVisits,
    lift: visitsAnyway > 0 ? mapEstimate(extraVisits, (visits) => visits / visitsAnyway) : null,
    extraSpend,
    profit,
  };
}

type Counts = Pick<LiftReport, "texted" | "heldOut" | "waiting" | "cost">;

function noComparison({ texted, heldOut }: Counts, { holdoutShare }: LiftOptions): Omit<LiftReport, keyof Counts> {
  const verdict = holdoutShare === 0 ? "no-holdout" : "too-early";
  const summary =
    verdict === "no-holdout"
      ? "Nobody is held out, so there is nothing to compare the texted customers with."
      : `It is too early to tell. The comparison needs ${FEWEST_IN_EACH_GROUP} texted and ${FEWEST_IN_EACH_GROUP} held-out customers, each followed for a visit cycle and at least four weeks; so far there are ${texted} and ${heldOut}.`;
  const figures = { extraVisits: null, lift: null, extraSpend: null, profit: null };
  return { verdict, visitsVerdict: verdict, profitVerdict: verdict, summary, ...figures };
}
