import type { Day } from "../day.js";
import type { Forecaster } from "../forecaster.js";
import { countThrough } from "../open-days.js";
import { shareOf, sum } from "../statistics.js";
import { type History, HORIZON } from "./cut-offs.js";

/** What was said of one customer at one cut-off, and whether they came in the days judged. */
export interface ReturnTrial {
  chance: number;
  /** Whether their last visit plus the cycle's credible interval reaches into those days. */
  dueByInterval: boolean;
  eligible: boolean;
  came: boolean;
}

export interface CalibrationBin {
  from: number;
  to: number;
  forecasts: number;
  /** The mean chance given, and the share who came. */
  forecast: number;
  actual: number;
}

/** A share is null when there is nobody to take it of. */
export interface Confusion {
  truePositive: number;
  falsePositive: number;
  falseNegative: number;
  trueNegative: number;
  sensitivity: number | null;
  specificity: number | null;
  accuracy: number | null;
  /** The accuracy of saying that everyone comes, and that nobody does. */
  alwaysYes: number | null;
  alwaysNo: number | null;
}

const BIN_EDGES = [0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1];

/** The customer must have been seen before the cut-off. */
export function tryReturn(days: History, cutOff: Day, forecaster: Forecaster, cutoffDays: number): ReturnTrial {
  const seen = countThrough(days, cutOff - 1);
  const forecast = forecaster.customer(days.slice(0, seen));
  const { lastVisit, cycle } = forecast;
  const lastDay = cutOff + HORIZON - 1;
  return {
    chance: sum(forecast.nextVisitByDay(cutOff, HORIZON)),
    dueByInterval: lastVisit + Math.round(cycle.low) <= lastDay && lastVisit + Math.round(cycle.high) >= cutOff,
    eligible: forecast.isEligible(cutoffDays),
    came: days[seen] <= lastDay,
  };
}

export function countReturns(trials: readonly ReturnTrial[]): { expected: number; actual: number } {
  return {
    expected: trials.reduce((total, { chance }) => total + chance, 0),
    actual: trials.filter(({ came }) => came).length,
  };
}

/** Leaves out the bins that no forecast fell in. */
export function calibrate(trials: readonly ReturnTrial[]): CalibrationBin[] {
  return BIN_EDGES.slice(1).flatMap((to, index) => {
    const from = BIN_EDGES[index];
    const inside = trials.filter(({ chance }) => chance >= from && (chance < to || to === 1));
    const { expected, actual } = countReturns(inside);
    const forecasts = inside.length;
    return forecasts > 0 ? [{ from, to, forecasts, forecast: expected / forecasts, actual: actual / forecasts }] : [];
  });
}

export function confusionOf(trials: readonly ReturnTrial[], saysYes: (trial: ReturnTrial) => boolean): Confusion {
  const count = (said: boolean, came: boolean): number =>
    trials.filter((trial) => saysYes(trial) === said && trial.came === came).length;
  const [truePositive, falsePositive] = [count(true, true), count(true, false)];
  const [falseNegative, trueNegative] = [count(false, true), count(false, false)];
  const [came, stayedAway] = [truePositive + falseNegative, falsePositive + trueNegative];
  return {
    truePositive,
    falsePositive,
    falseNegative,
    trueNegative,
    sensitivity: shareOf(truePositive, came),
    specificity: shareOf(trueNegative, stayedAway),
    accuracy: shareOf(truePositive + trueNegative, trials.length),
    alwaysYes: shareOf(came, trials.length),
    alwaysNo: shareOf(stayedAway, trials.length),
  };
}
