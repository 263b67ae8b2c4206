import { CholeskyDecomposition, Matrix } from "ml-matrix";
import { OUTLOOK_DAYS } from "../customer-forecast.js";

/** A customer who has had a first text, or would have had it but for the holdout. Money is in minor units. */
export interface LiftRow {
  heldOut: boolean;
  /** Rows are compared only with those of the same round: one draw of lots, at one share. It is 0 if absent. */
  round?: number;
  /** Days observed since the first text, and the visit days, spend and cost of texts and redeemed offers in them. */
  days: number;
  visits: number;
  spend: number;
  cost: number;
  /** The rest was known before the first text. This is the forecast for the 90 days after it. */
  expectedVisits: number;
  cycleDays: number | null;
  /** In the 90 days before it. */
  visitsBefore: number;
  spendBefore?: number;
}

export type Outcome = "visits" | "spend";

const RIDGE = 1e-4;

const FEATURES: Record<Outcome, number> = { visits: 6, spend: 8 };

/**
 * Writes a customer's inputs into `x`, which is reused because there can be a million rows. The forecast is an input
 * twice over, so that the fit need not be a straight line as customers leave.
 */
function readFeatures(row: LiftRow, x: Float64Array): void {
  const { expectedVisits, visitsBefore, cycleDays, spendBefore = 0 } = row;
  const span = row.days / OUTLOOK_DAYS;
  const bent = span / (1 + span);
  const expectedSpend = visitsBefore > 0 ? (expectedVisits * spendBefore) / visitsBefore : 0;
  x[0] = span;
  x[1] = bent;
  x[2] = expectedVisits * span;
  x[3] = expectedVisits * bent;
  x[4] = visitsBefore * span;
  x[5] = cycleDays ? row.days / cycleDays : 0;
  x[6] = expectedSpend * span;
  x[7] = expectedSpend * bent;
}

/**
 * What each customer's outcome would be from what was known before their first text, by weighted least squares.
 * The fit is blind to who is held out, so a poor forecast costs precision but cannot invent an effect.
 */
export function fitBaseline(rows: readonly LiftRow[], outcome: Outcome): number[] {
  const size = FEATURES[outcome];
  const x = new Float64Array(FEATURES.spend);
  const gram = Array.from({ length: size }, () => new Float64Array(size));
  const moments = new Float64Array(size);
  for (const row of rows) {
    readFeatures(row, x);
    // Frequent customers vary more, and a few of them must not set the fit for all.
    const weight = 1 / (1 + (row.expectedVisits * row.days) / OUTLOOK_DAYS);
    const actual = row[outcome];
    for (let i = 0; i < size; i++) {
      const weighted = weight * x[i];
      const line = gram[i];
      moments[i] += weighted * actual;
      for (let j = 0; j <= i; j++) line[j] += weighted * x[j];
    }
  }
  for (let i = 0; i < size; i++) {
    gram[i][i] = gram[i][i] * (1 + RIDGE) + RIDGE;
    for (let j = 0; j < i; j++) gram[j][i] = gram[i][j];
  }
  const slopes = new CholeskyDecomposition(gram).solve(Matrix.columnVector(moments)).getColumn(0);
  return rows.map((row) => {
    readFeatures(row, x);
    let fitted = 0;
    for (let i = 0; i < size; i++) fitted += slopes[i] * x[i];
    return Math.max(fitted, 0);
  });
}
