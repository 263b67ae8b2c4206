import type { ChurnRule, ChurnState } from "../churn-rule.js";
import { createRandom } from "../random.js";
import { sum } from "../statistics.js";
import { byState, type Chain, project } from "./chain.js";
import { formatMonth } from "./moves.js";
import type { Snapshot } from "./snapshots.js";

/** Older months tell of a shop that has since changed. */
const FIT_MONTHS = 12;
const PRIOR_COUNT = 0.5;
const DRAWS = 1000;
const SEED = 1;

const BY_MONTH: Record<ChurnState, readonly ChurnState[]> = {
  new: ["retained", "dormant", "left"],
  retained: ["retained", "dormant", "left"],
  dormant: ["dormant", "returned", "churned", "left"],
  returned: ["retained", "dormant", "left"],
  churned: ["churned"],
  left: ["left"],
};

/** By the personal rule a customer can change state more than once between two month ends. */
const BY_RHYTHM: Record<ChurnState, readonly ChurnState[]> = {
  ...BY_MONTH,
  new: ["new", "retained", "dormant", "returned", "left"],
  retained: ["retained", "dormant", "returned", "left"],
  dormant: ["retained", "dormant", "returned", "churned", "left"],
  returned: ["retained", "dormant", "returned", "left"],
};

/** The moves seen lately, and each row's Dirichlet posterior. */
export interface ChainPosterior {
  states: ChurnState[];
  months: Snapshot[];
  observed: number[][];
  weights: number[][];
}

export function fitChain(snapshots: readonly Snapshot[], states: ChurnState[], rule: ChurnRule): ChainPosterior {
  const possible = rule === "personal" ? BY_RHYTHM : BY_MONTH;
  const months = snapshots.slice(1).slice(-FIT_MONTHS);
  const observed = states.map((_, from) => states.map((_, to) => sum(months.map(({ flows }) => flows[from][to]))));
  const weights = states.map((from, row) =>
    states.map((to, column) => observed[row][column] + (possible[from].includes(to) ? PRIOR_COUNT : 0)),
  );
  return { states, months, observed, weights };
}

export function meanChain({ states, weights }: ChainPosterior): Chain {
  return { states, matrix: weights.map((row) => row.map((weight) => weight / sum(row))) };
}

export function drawChains({ states, weights }: ChainPosterior): Chain[] {
  const random = createRandom(SEED);
  return Array.from({ length: DRAWS }, () => ({ states, matrix: weights.map(random.dirichlet) }));
}

/** What the chain would have projected for a month, beside what happened. */
export interface TrackRecord {
  month: string;
  monthsAhead: number;
  projected: Record<string, number>;
  actual: Record<string, number>;
  projectedActive: number;
  actualActive: number;
}

const MONTHS_AHEAD = [1, 3];
const FEWEST_MONTH_ENDS = 3;
const ACTIVE_STATES: readonly string[] = ["new", "retained", "returned"];

export function activeIn(states: readonly string[], counts: readonly number[]): number {
  return sum(counts.filter((_, index) => ACTIVE_STATES.includes(states[index])));
}

/**
 * Tests the chain on the past: each month is projected by a matrix fitted only on earlier months. The chain does not
 * forecast newcomers, so it is told how many really came.
 */
export function trackRecord(snapshots: readonly Snapshot[], states: ChurnState[], rule: ChurnRule): TrackRecord[] {
  return snapshots.flatMap(({ month, counts: actual }, index) =>
    MONTHS_AHEAD.filter((ahead) => index + 1 - ahead >= FEWEST_MONTH_ENDS).map((monthsAhead) => {
      const known = snapshots.slice(0, index + 1 - monthsAhead);
      const chain = meanChain(fitChain(known, states, rule));
      const arrivals = (step: number): number[] => snapshots[known.length + step].arrivals;
      const projected = project(chain, known[known.length - 1].counts, monthsAhead, arrivals)[monthsAhead - 1];
      return {
        month: formatMonth(month),
        monthsAhead,
        projected: byState(states, projected),
        actual: byState(states, actual),
        projectedActive: activeIn(states, projected),
        actualActive: activeIn(states, actual),
      };
    }),
  );
}
