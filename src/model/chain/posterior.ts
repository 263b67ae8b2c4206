import type { ChurnState } from "../churn-rule.js";
import type { Estimate } from "../estimate.js";
import { createRandom } from "../random.js";
import { sum } from "../sum.js";
import type { Chain } from "./chain.js";
import type { ChurnRule } from "./rules.js";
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

export function estimate(value: number, draws: readonly number[]): Estimate {
  const sorted = Float64Array.from(draws).sort();
  const tail = Math.floor(0.025 * sorted.length);
  return { value, low: sorted[tail], high: sorted[sorted.length - 1 - tail] };
}
