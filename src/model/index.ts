export { type BacktestOptions, type BacktestReport, backtest } from "./backtest/backtest.js";
export * from "./chain/index.js";
export {
  CHURN_STATES,
  type ChurnQuery,
  type ChurnState,
  type ChurnTimeline,
  type ChurnTransition,
} from "./churn-rule.js";
export { inferClosedDays } from "./closures.js";
export { type CustomerForecast, DEFAULT_CUTOFF_DAYS } from "./customer-forecast.js";
export { type Day, formatDay, parseDay, weekdayOf } from "./day.js";
export type { Estimate } from "./estimate.js";
export type { SamplerReport } from "./fit/classic-prior.js";
export { type FitOptions, fitStore } from "./fit/fit-store.js";
export { createForecaster, type Forecaster } from "./forecaster.js";
export * from "./lift/index.js";
export type { ShopCalendar } from "./open-days.js";
export type { Cycle } from "./posterior.js";
export { type ClassicPrior, TRADES, type Trade } from "./presets.js";
export { describeReason, type Reason } from "./reason.js";
export * from "./simulate.js";
export { type ModelKind, type PresetOptions, presetModel, type StoreModel } from "./store-model.js";
export { bestTextDay, type TextDay, type TextDayOptions } from "./text-day.js";
