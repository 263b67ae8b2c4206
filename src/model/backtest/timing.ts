import type { Day } from "../day.js";
import type { Forecaster } from "../forecaster.js";
import { countThrough } from "../open-days.js";
import { shareOf } from "../statistics.js";
import { bestTextDay, DAYS_AIMED_AT } from "../text-day.js";
import type { History } from "./cut-offs.js";

/** The days from one cut-off to the next, and the model fitted on the days before them. */
export interface Period {
  from: Day;
  until: Day;
  forecaster: Forecaster;
  /** The day after the log's last. */
  logEnd: Day;
}

/** What was said after one visit of a repeat customer, and what followed. */
export interface VisitTrial {
  customer: number;
  /** The smallest cutoff that lets them through the filter. */
  halfWidth: number;
  /** Where the next visit fell against the 80% window; null if the log shows none. */
  arrival: "early" | "inside" | "late" | null;
  /** Null if no day was likely enough, or they came before it. */
  text: "hit" | "miss" | null;
}

export interface WindowCoverage {
  returns: number;
  early: number;
  inside: number;
  late: number;
  coverage: number | null;
}

export interface CutoffTrade {
  cutoffDays: number;
  /** The shares of repeat customers who pass the filter at some time, and who get a text. */
  eligible: number | null;
  reach: number | null;
  texts: number;
  /**
   * Texts followed by a visit on their day or the next three. This measures timing, not whether a text caused a visit.
   */
  hits: number;
  hitRate: number | null;
}

export const DAYS_TO_PROVE_CHURN = 90;

export function tryVisits(customer: number, days: History, { from, until, forecaster, logEnd }: Period): VisitTrial[] {
  const trials: VisitTrial[] = [];
  for (let index = Math.max(1, countThrough(days, from - 1)); days[index] < until; index++) {
    const forecast = forecaster.customer(days.slice(0, index + 1));
    const next = days[index + 1] ?? Infinity;
    const textDay = bestTextDay(forecast, { today: days[index], isAllowed: (): boolean => true })?.day ?? Infinity;
    const isTexted = textDay <= next && textDay + DAYS_AIMED_AT <= logEnd;
    const outcome = next < textDay + DAYS_AIMED_AT ? "hit" : "miss";
    trials.push({
      customer,
      halfWidth: (forecast.cycle.high - forecast.cycle.low) / 2,
      arrival: next === Infinity ? null : placeIn(forecast.window, next - days[index]),
      text: isTexted ? outcome : null,
    });
  }
  return trials;
}

function placeIn(window: { low: number; high: number }, gap: number): VisitTrial["arrival"] {
  if (gap < window.low) return "early";
  return gap > window.high ? "late" : "inside";
}

/** For each time the customer is called churned in the period, whether they came back soon after all. */
export function tryChurn(days: History, { from, until, forecaster, logEnd }: Period): boolean[] {
  const through = Math.min(until - 1, logEnd - DAYS_TO_PROVE_CHURN);
  if (through < from || days[0] > through) return [];
  const forecast = forecaster.customer(days.slice(0, countThrough(days, through)));
  return forecast
    .churn({ from: { day: from, state: forecast.state(from - 1) }, through })
    .transitions.filter(({ to }) => to === "churned")
    .map(({ day }) => days[countThrough(days, day - 1)] < day + DAYS_TO_PROVE_CHURN);
}

export function coverageOf(trials: readonly VisitTrial[]): WindowCoverage {
  const [early, inside, late] = ["early", "inside", "late"].map(
    (place) => trials.filter(({ arrival }) => arrival === place).length,
  );
  const returns = early + inside + late;
  return { returns, early, inside, late, coverage: shareOf(inside, returns) };
}

export function tradeAt(cutoffDays: number, trials: readonly VisitTrial[]): CutoffTrade {
  const customersIn = (some: readonly VisitTrial[]): number => new Set(some.map(({ customer }) => customer)).size;
  const passed = trials.filter(({ halfWidth }) => halfWidth <= cutoffDays);
  const texts = passed.filter(({ text }) => text !== null);
  const hits = texts.filter(({ text }) => text === "hit").length;
  const repeatCustomers = customersIn(trials);
  return {
    cutoffDays,
    eligible: shareOf(customersIn(passed), repeatCustomers),
    reach: shareOf(customersIn(texts), repeatCustomers),
    texts: texts.length,
    hits,
    hitRate: shareOf(hits, texts.length),
  };
}
