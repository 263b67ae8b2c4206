import { DEFAULT_CUTOFF_DAYS } from "../customer-forecast.js";
import { formatDay } from "../day.js";
import { type FitOptions, fitStore } from "../fit/fit-store.js";
import { createForecaster } from "../forecaster.js";
import { countThrough } from "../open-days.js";
import { createRandom } from "../random.js";
import { shareOf } from "../statistics.js";
import type { ModelKind, StoreModel } from "../store-model.js";
import { type History, HORIZON, scheduleCutOffs } from "./cut-offs.js";
import {
  type CalibrationBin,
  type Confusion,
  calibrate,
  confusionOf,
  countReturns,
  type ReturnTrial,
  tryReturn,
} from "./returns.js";
import {
  type CutoffTrade,
  coverageOf,
  type Period,
  tradeAt,
  tryChurn,
  tryVisits,
  type VisitTrial,
  type WindowCoverage,
} from "./timing.js";

export interface BacktestOptions extends Omit<FitOptions, "asOf"> {
  /** The filter's cutoff. */
  cutoffDays?: number;
  /** Told the share of the work that is done. */
  onProgress?: (share: number) => void;
}

export interface CutOffScore {
  date: string;
  source: StoreModel["source"];
  /** Customers forecast, and customers skipped as first seen on or after the date. */
  scored: number;
  skipped: number;
  /** Returns in the days judged. */
  expected: number;
  actual: number;
}

export interface BacktestReport {
  model: ModelKind;
  cutoffDays: number;
  horizonDays: number;
  log: { from: string; to: string; customers: number; visitDays: number };
  /** A large log is judged on a seeded sample: so many customers at the cut-offs, and so many after each visit. */
  sample: { atCutOffs: number; afterVisits: number };
  cutOffs: CutOffScore[];
  forecastOverActual: number | null;
  calibration: CalibrationBin[];
  /** `interval` is the classic test, and `chance` says yes at 50% or more. */
  confusion: Record<"interval" | "chance", { everyone: Confusion; eligible: Confusion }>;
  /** Of eligible customers, once a visit. */
  window: WindowCoverage;
  churn: { called: number; returned: number; share: number | null };
  /** A row for each whole cutoff from 1 to 90 days, and for the one in use. */
  tradeOff: CutoffTrade[];
}

// Beyond these, more customers would move no figure by as much as a point or so.
const MOST_CUSTOMERS = 10_000;
const MOST_VISITS = 20_000;
const WIDEST_CUTOFF = 90;
const SEED = 2;

function sampleOf(histories: readonly History[], share: number): readonly History[] {
  const random = createRandom(SEED);
  return histories.filter(() => random.uniform() < share);
}

/** Refits the model at each of several past dates on the visits before it, and judges it on those that followed. */
export function backtest(options: BacktestOptions): BacktestReport {
  const { kind = "default", cutoffDays = DEFAULT_CUTOFF_DAYS[kind] } = options;
  const histories = options.histories.filter((days) => days.length > 0);
  const { start, end, cutOffs } = scheduleCutOffs(histories);
  const visitsFrom = (day: number): number =>
    histories.reduce((total, days) => total + days.length - countThrough(days, day - 1), 0);
  const atCutOffs = sampleOf(histories, MOST_CUSTOMERS / histories.length);
  const afterVisits = sampleOf(histories, MOST_VISITS / visitsFrom(cutOffs[0]));

  const rounds = cutOffs.map((from, index) => {
    const forecaster = createForecaster(fitStore({ ...options, asOf: from }), options.calendar);
    const period: Period = { from, until: cutOffs[index + 1] ?? end - HORIZON, forecaster, logEnd: end };
    const round = judge(period, atCutOffs, afterVisits, cutoffDays);
    options.onProgress?.((index + 1) / cutOffs.length);
    return round;
  });
  const returns = rounds.flatMap((round) => round.returns);
  const visits = rounds.flatMap((round) => round.visits);
  const churned = rounds.flatMap((round) => round.churned);
  const returned = churned.filter(Boolean).length;
  const { expected, actual } = countReturns(returns);
  const confusions = (saysYes: (trial: ReturnTrial) => boolean): BacktestReport["confusion"]["chance"] => ({
    everyone: confusionOf(returns, saysYes),
    eligible: confusionOf(
      returns.filter(({ eligible }) => eligible),
      saysYes,
    ),
  });
  const cutoffs = new Set([...Array.from({ length: WIDEST_CUTOFF }, (_, index) => index + 1), cutoffDays]);
  return {
    model: kind,
    cutoffDays,
    horizonDays: HORIZON,
    log: { from: formatDay(start), to: formatDay(end - 1), customers: histories.length, visitDays: visitsFrom(start) },
    sample: { atCutOffs: atCutOffs.length, afterVisits: afterVisits.length },
    cutOffs: rounds.map(({ score }) => score),
    forecastOverActual: shareOf(expected, actual),
    calibration: calibrate(returns),
    confusion: {
      interval: confusions(({ dueByInterval }) => dueByInterval),
      chance: confusions(({ chance }) => chance >= 0.5),
    },
    window: coverageOf(visits.filter(({ halfWidth }) => halfWidth <= cutoffDays)),
    churn: { called: churned.length, returned, share: shareOf(returned, churned.length) },
    tradeOff: [...cutoffs].sort((a, b) => a - b).map((cutoff) => tradeAt(cutoff, visits)),
  };
}

interface Round {
  score: CutOffScore;
  returns: ReturnTrial[];
  visits: VisitTrial[];
  churned: boolean[];
}

function judge(
  period: Period,
  atCutOffs: readonly History[],
  afterVisits: readonly History[],
  cutoffDays: number,
): Round {
  const { from, forecaster } = period;
  const known = atCutOffs.filter((days) => days[0] < from);
  const returns = known.map((days) => tryReturn(days, from, forecaster, cutoffDays));
  const counts = { scored: known.length, skipped: atCutOffs.length - known.length, ...countReturns(returns) };
  return {
    score: { date: formatDay(from), source: forecaster.model.source, ...counts },
    returns,
    visits: afterVisits.flatMap((days, customer) => tryVisits(customer, days, period)),
    churned: atCutOffs.flatMap((days) => tryChurn(days, period)),
  };
}
