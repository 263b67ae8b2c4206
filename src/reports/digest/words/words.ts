import type { ChurnState } from "../../../model/churn-rule.js";
import type { VisitsVerdict } from "../../../model/lift/report.js";
import type { Reason } from "../../../model/reason.js";
import type { Action } from "../../at-risk.js";

/** An estimate and its 95% interval, already written out. */
export type Range = Record<"value" | "low" | "high", string>;

/** All that a digest says in one language. A count comes as a number only where grammar may turn on it. */
export interface DigestWords {
  title(store: string): string;
  period(from: string, to: string, year: string): string;
  titles: Record<"atRisk" | "week" | "projection" | "forecasts" | "texts" | "tablets" | "data" | "closure", string>;
  slipping(count: number, value: string): string;
  nobodySlipping: string;
  visits(count: number): string;
  reason(every: Reason["every"], weekday: string | null, daysAway: number, visitDays: number): string;
  /** {date} stands for the day of the text or the booking. */
  actions: Record<Action, string>;
  atStakeMeans: string;
  states: Record<ChurnState, string>;
  tableHead: string[];
  /** Why the table may count more as slipping than the headline does. */
  slippingMeans: string;
  traffic(visits: number, visitsBefore: number): string;
  moves(joined: string, slipped: string, cameBack: string, gone: string): string;
  projection(baseMonth: string, base: string, month: string, active: Range): string;
  noProjection: string;
  forecasts(expected: string, came: string): string;
  likely(count: string, came: string): string;
  noForecasts: string;
  sent(count: string, cost: string | null, failed: string, optOuts: string): string;
  previews(count: string): string;
  heldOut(count: string): string;
  visitsVerdicts: Record<VisitsVerdict, string>;
  profitVerdicts: Record<"pays" | "loses", string>;
  extraVisits(range: Range): string;
  profit(range: Range): string;
  simulated: string;
  quietTablet(name: string, lastVisit: string): string;
  dataThrough(date: string): string;
  closureQuestion(from: string, to: string): string;
  openDashboard: string;
  short: {
    visits(count: number): string;
    visitsThrough(count: number, date: string): string;
    slipping(count: number, value: string): string;
    quietTablet: string;
  };
}
