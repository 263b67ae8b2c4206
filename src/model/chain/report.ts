import { CHURN_STATES, type ChurnRule, type ChurnState } from "../churn-rule.js";
import type { Day } from "../day.js";
import { type Estimate, sum, withInterval } from "../statistics.js";
import { analyse, type ChainAnalysis, type ChainOptions, DEFAULT_MONTHS, longRun, NO_ANSWER } from "./analyse.js";
import { applyWhatIf, byState, type Chain, project, type WhatIf } from "./chain.js";
import {
  activeIn,
  type ChainPosterior,
  drawChains,
  fitChain,
  meanChain,
  type TrackRecord,
  trackRecord,
} from "./fit-chain.js";
import { formatMonth, type Move, monthOf } from "./moves.js";
import { isEnd, type Snapshot, toSnapshots } from "./snapshots.js";

export interface ChurnReportOptions extends ChainOptions {
  /** Only the months that ended before this day count. */
  asOf: Day;
  rule?: ChurnRule;
}

export interface ProjectedMonth {
  month: string;
  /** Of today's customers. */
  counts: Record<string, number>;
  /** Those of them who are new, retained or returned. */
  active: Estimate;
  /** The same, if people keep joining as they lately have. */
  activeWithArrivals: Estimate;
}

export interface StoreChain extends ChainAnalysis {
  /** 95% credible intervals. */
  intervals: {
    matrix: { low: number[][]; high: number[][] };
    stationary: Record<string, Estimate> | null;
    timeToAbsorption: Record<string, Estimate> | null;
  };
  /** Empty until two months have ended. */
  projection: ProjectedMonth[];
}

export interface ChurnReport extends StoreChain {
  rule: ChurnRule;
  /** The moves behind the matrix, and the months they were seen in. */
  observed: { months: string[]; moves: number[][] };
  history: { month: string; counts: Record<string, number>; active: number; arrivals: number; wonBack: number }[];
  trackRecord: TrackRecord[];
  whatIf: (StoreChain & { change: WhatIf }) | null;
}

const ARRIVAL_MONTHS = 3;

/** The whole chain of a store, from counts of moves alone. They must begin with its first month. */
export function churnReport(moves: readonly Move[], options: ChurnReportOptions): ChurnReport {
  const { asOf, rule = "personal", whatIf } = options;
  const states = statesOf(moves, rule);
  const snapshots = toSnapshots(moves, states, monthOf(asOf) - 1);
  const posterior = fitChain(snapshots, states, rule);
  // Unless asked, look no further ahead than the months seen reach back.
  const months = options.months ?? Math.max(1, Math.min(DEFAULT_MONTHS, posterior.months.length));
  const [mean, draws] = [meanChain(posterior), drawChains(posterior)];
  const describe = (change: (chain: Chain) => Chain): StoreChain =>
    describeChain(change(mean), draws.map(change), posterior, months);
  return {
    rule,
    ...describe((chain) => chain),
    observed: { months: posterior.months.map(({ month }) => formatMonth(month)), moves: posterior.observed },
    history: snapshots.map(({ month, counts, arrivals, wonBack }) => ({
      month: formatMonth(month),
      counts: byState(states, counts),
      active: activeIn(states, counts),
      arrivals: sum(arrivals),
      wonBack,
    })),
    trackRecord: trackRecord(snapshots, states, rule),
    whatIf: whatIf ? { change: whatIf, ...describe((chain) => applyWhatIf(chain, whatIf)) } : null,
  };
}

/** `left` is a state only once somebody has: a visit log cannot show it, and the prior would invent leavers. */
function statesOf(moves: readonly Move[], rule: ChurnRule): ChurnState[] {
  const seen = new Set(moves.flatMap(({ from, to }) => [from, to]));
  if (rule !== "monthly-without-churn") seen.add("churned");
  return CHURN_STATES.filter((state) => !isEnd(state) || seen.has(state));
}

/**
 * Says why the store has too little data for a long-run answer, which would only echo the prior. Null if it has
 * enough.
 */
function whyUnknown({ states, months, observed }: ChainPosterior): string | null {
  if (months.length === 0) return "The chain needs two month ends to see a move, and there have not been two yet.";
  const churned = states.indexOf("churned");
  if (churned >= 0 && observed.every((row) => row[churned] === 0)) {
    return "Nobody churned in these months, so the time to churn cannot be told yet, and the projection understates churn.";
  }
  return null;
}

function describeChain(mean: Chain, draws: readonly Chain[], posterior: ChainPosterior, months: number): StoreChain {
  const unknown = whyUnknown(posterior);
  const analysis = { ...analyse(mean, months), ...(unknown ? { ...NO_ANSWER, notes: [unknown] } : {}) };
  const longRuns = unknown ? [] : draws.map(longRun);
  const withIntervals = (name: "stationary" | "timeToAbsorption"): Record<string, Estimate> | null =>
    analysis[name] &&
    Object.fromEntries(
      Object.entries(analysis[name]).map(([state, value]) => [
        state,
        withInterval(
          value,
          longRuns.map((drawn) => drawn[name]?.[state] ?? value),
        ),
      ]),
    );
  const entries = mean.matrix.map((row, from) =>
    row.map((value, to) =>
      withInterval(
        value,
        draws.map(({ matrix }) => matrix[from][to]),
      ),
    ),
  );
  const ends = (end: "low" | "high"): number[][] => entries.map((row) => row.map((entry) => entry[end]));
  return {
    ...analysis,
    intervals: {
      matrix: { low: ends("low"), high: ends("high") },
      stationary: withIntervals("stationary"),
      timeToAbsorption: withIntervals("timeToAbsorption"),
    },
    projection: projectStore(mean, draws, posterior.months, months),
  };
}

function projectStore(
  mean: Chain,
  draws: readonly Chain[],
  seen: readonly Snapshot[],
  months: number,
): ProjectedMonth[] {
  const latest = seen.at(-1);
  if (!latest) return [];
  const { states } = mean;
  const today = latest.counts.map((count, index) => (isEnd(states[index] as ChurnState) ? 0 : count));
  const recent = seen.slice(-ARRIVAL_MONTHS);
  const usual = states.map((_, index) => sum(recent.map(({ arrivals }) => arrivals[index])) / recent.length);
  const activeByMonth = (arrivals?: () => number[]): Estimate[] => {
    const [values, ...drawn] = [mean, ...draws].map((chain) =>
      project(chain, today, months, arrivals).map((counts) => activeIn(states, counts)),
    );
    return values.map((value, step) =>
      withInterval(
        value,
        drawn.map((path) => path[step]),
      ),
    );
  };
  const [active, activeWithArrivals] = [activeByMonth(), activeByMonth(() => usual)];
  return project(mean, today, months).map((counts, step) => ({
    month: formatMonth(latest.month + step + 1),
    counts: byState(states, counts),
    active: active[step],
    activeWithArrivals: activeWithArrivals[step],
  }));
}
