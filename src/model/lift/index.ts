export type { LiftRow } from "./baseline.js";
export { type LiftOptions, type LiftReport, liftReport, type ProfitVerdict, type VisitsVerdict } from "./report.js";
