export { type ChainAnalysis, type ChainOptions, type MatrixReport, matrixReport } from "./analyse.js";
export { applyWhatIf, type Chain, matrixPower, project, toChain, type WhatIf } from "./chain.js";
export { type LongRun, longRun } from "./long-run.js";
export {
  type MonthlyHistory,
  type Move,
  movesByMonthlyRule,
  movesFromTimelines,
  type Timeline,
} from "./moves.js";
export {
  type ChurnReport,
  type ChurnReportOptions,
  churnReport,
  type ProjectedMonth,
  type StoreChain,
} from "./report.js";
export { CHURN_RULES, type ChurnRule } from "./rules.js";
export type { TrackRecord } from "./track-record.js";
