export { type BacktestOptions, type BacktestReport, backtest } from "./backtest/backtest.js";
export {
  type ChainAnalysis,
  type ChainOptions,
  type LongRun,
  longRun,
  type MatrixReport,
  matrixReport,
} from "./chain/analyse.js";
export { applyWhatIf, type Chain, matrixPower, project, toChain, type WhatIf } from "./chain/chain.js";
export type { TrackRecord } from "./chain/fit-chain.js";
export {
  type MonthlyHistory,
  type Move,
  movesByMonthlyRule,
  movesFromTimelines,
  type Timeline,
} from "./chain/moves.js";
export {
  type ChurnReport,
  type ChurnReportOptions,
  churnReport,
  type ProjectedMonth,
  type StoreChain,
} from "./chain/report.js";
export {
  CHURN_RULES,
  CHURN_STATES,
  type ChurnQuery,
  type ChurnRule,
  type ChurnState,
  type ChurnTimeline,
  type ChurnTransition,
} from "./churn-rule.js";
export { inferClosedDays } from "./closures.js";
export { type CustomerForecast, DEFAULT_CUTOFF_DAYS } from "./customer-forecast.js";
export { type Day, formatDay, parseDay, weekdayOf } from "./day.js";
export type { SamplerReport } from "./fit/classic-prior.js";
export { type FitOptions, fitStore } from "./fit/fit-store.js";
export { createForecaster, type Forecaster } from "./forecaster.js";
export type { LiftRow } from "./lift/baseline.js";
export {
  type LiftOptions,
  type LiftReport,
  liftReport,
  type ProfitVerdict,
  type VisitsVerdict,
} from "./lift/report.js";
export type { ShopCalendar } from "./open-days.js";
export type { Cycle } from "./posterior.js";
export { type ClassicPrior, TRADES, type Trade } from "./presets.js";
export { describeReason, type Reason } from "./reason.js";
export * from "./simulate.js";
export type { Estimate } from "./statistics.js";
export { type ModelKind, type PresetOptions, presetModel, type StoreModel } from "./store-model.js";
export { bestTextDay, type TextDay, type TextDayOptions } from "./text-day.js";
