import { type Estimate, sum } from "../statistics.js";
import { fitBaseline, type LiftRow, type Outcome } from "./baseline.js";

/**
 * An owner reads the report every week, and each reading is another chance for the interval to miss. The boundary
 * allows for endless readings of fresh data, but these see the same customers again. So this looser level is enough to
 * keep the chance of any miss in a year under 5%. Run bench/lift.ts after changing it.
 */
const ALPHA = 0.15;

/** The interval is narrowest once this many customer-days have been held out: 300 customers for five months. */
const TIGHTEST_AT = 45_000;

/** A text may bring a visit forward by this many days on average, and a customer gets at most one in two weeks. */
const DAYS_BROUGHT_FORWARD = 2;
const MOST_TEXTS_A_DAY = 1 / 14;

interface Arm {
  size: number;
  days: number;
  actual: number;
  baseline: number;
  squares: number;
  cubes: number;
}

function summarise(rows: readonly LiftRow[], baseline: readonly number[], outcome: Outcome, heldOut: boolean): Arm {
  const arm: Arm = { size: 0, days: 0, actual: 0, baseline: 0, squares: 0, cubes: 0 };
  const members = [...rows.keys()].filter((index) => rows[index].heldOut === heldOut);
  for (const index of members) {
    arm.size++;
    arm.days += rows[index].days;
    arm.actual += rows[index][outcome];
    arm.baseline += baseline[index];
  }
  for (const index of members) {
    const residual = rows[index][outcome] - baseline[index] * actualOverBaseline(arm);
    arm.squares += residual * residual;
    arm.cubes += residual * residual * residual;
  }
  return arm;
}

function actualOverBaseline(arm: Arm): number {
  return arm.baseline > 0 ? arm.actual / arm.baseline : 1;
}

/** How many standard errors wide the interval is, in place of 1.96: Robbins's normal-mixture boundary. */
function anytimeBoundary(heldOutDays: number): number {
  const information = (8 * heldOutDays) / TIGHTEST_AT;
  return Math.sqrt((1 + 1 / information) * Math.log((1 + information) / ALPHA ** 2));
}

/** Wilson and Hilferty's quantile of a skewed variable, in standard errors, from the normal one. */
function skewedQuantile(z: number, skewness: number): number {
  const shift = z / 6 - skewness / 36;
  return 6 * shift + 6 * skewness * shift ** 2 + 2 * skewness ** 2 * shift ** 3;
}

/** Visits or spend that the latest texts may only have brought forward from days that are still to come. */
function broughtForward(rows: readonly LiftRow[], outcome: Outcome): number {
  let total = 0;
  for (const row of rows) {
    if (row.heldOut || row.visits === 0) continue;
    total += (Math.min(row.visits / row.days, MOST_TEXTS_A_DAY) * row[outcome]) / row.visits;
  }
  return total * DAYS_BROUGHT_FORWARD;
}

interface RoundEffect {
  value: number;
  error: number;
  skewness: number;
  heldOutDays: number;
}

function compareGroups(rows: readonly LiftRow[], baseline: readonly number[], outcome: Outcome): RoundEffect {
  const [texted, held] = [false, true].map((heldOut) => summarise(rows, baseline, outcome, heldOut));
  const value = texted.actual - texted.baseline * actualOverBaseline(held);

  // A small holdout seldom holds its share of the rare heavy customers, so the spread is taken from everyone.
  const size = rows.length;
  const pooled = (texted.squares + held.squares) / size;
  const error = Math.sqrt((Math.max(pooled, held.squares / held.size) * texted.size * size) / held.size);
  const ownSkewness = pooled > 0 ? (texted.cubes + held.cubes) / size / pooled ** 1.5 : 0;
  const skewness = (ownSkewness * (texted.size - held.size)) / Math.sqrt(size * texted.size * held.size);
  return { value, error, skewness, heldOutDays: held.days };
}

/**
 * How much more the texted customers came or spent than they would have, had they been held out. Each round's lots
 * are drawn afresh, so the rounds' errors are uncorrelated even where their customers are the same.
 */
export function effectOn(rounds: readonly (readonly LiftRow[])[], outcome: Outcome): Estimate {
  const rows = rounds.flat();
  const baseline = fitBaseline(rows, outcome);
  const effects = rounds.map((round) => compareGroups(round, baseline.splice(0, round.length), outcome));
  const value = sum(effects.map((effect) => effect.value));
  const error = Math.hypot(...effects.map((effect) => effect.error));
  const skewness = error > 0 ? sum(effects.map((effect) => effect.skewness * (effect.error / error) ** 3)) : 0;
  const z = anytimeBoundary(sum(effects.map((effect) => effect.heldOutDays)));
  return {
    value,
    low: value + error * skewedQuantile(-z, skewness) - broughtForward(rows, outcome),
    high: value + error * skewedQuantile(z, skewness),
  };
}
