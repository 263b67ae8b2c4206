import type { ChurnState } from "../churn-rule.js";
import { sum } from "../sum.js";
import { byState, project } from "./chain.js";
import { formatMonth } from "./month.js";
import { fitChain, meanChain } from "./posterior.js";
import type { ChurnRule } from "./rules.js";
import type { Snapshot } from "./snapshots.js";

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

/** Each matrix is fitted on the months before. It is given the arrivals that came, which are no part of the chain. */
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
