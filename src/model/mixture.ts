import { jStat } from "./libraries.js";
import type { Gaps, RhythmTable } from "./population.js";

const LONGEST_LOG_STEP = 1;
/** Newton's method squares its error, so the step after one this small is not worth taking. */
const LOG_TOLERANCE = 3e-4;
const MOST_STEPS = 60;

/** A falling curve at t: its height, and how fast it falls with log t. */
export interface CurvePoint {
  value: number;
  fall: number;
}

/** The t at which a falling curve meets `level`, by Newton's method on log t inside a shrinking bracket. */
function solveFalling(level: number, guess: number, curve: (t: number) => CurvePoint): number {
  let logT = Math.log(guess);
  let low = -Infinity;
  let high = Infinity;
  for (let attempt = 0; attempt < MOST_STEPS; attempt++) {
    const { value, fall } = curve(Math.exp(logT));
    if (value > level) low = logT;
    else high = logT;
    const step = Math.max(-LONGEST_LOG_STEP, Math.min(LONGEST_LOG_STEP, (value - level) / (fall + Number.MIN_VALUE)));
    if (Math.abs(step) < LOG_TOLERANCE) return Math.exp(logT + step);
    logT = logT + step > low && logT + step < high ? logT + step : (low + high) / 2;
  }
  return Math.exp(logT);
}

/** Rhythms that are this much less likely than the likeliest are dropped. */
const NEGLIGIBLE = Math.log(3e-3);
/** From this shape up a gamma's cube root is as good as normal (Wilson and Hilferty), and its series grows long. */
const NEARLY_NORMAL_SHAPE = 500;

/** One rhythm's share of a customer's posterior, in which λ is Gamma(shape, rate). */
interface Part {
  table: RhythmTable;
  weight: number;
  shape: number;
  rate: number;
}

function gammaShareBelow(shape: number, x: number): number {
  if (shape < NEARLY_NORMAL_SHAPE) return jStat.lowRegGamma(shape, x);
  const variance = 1 / (9 * shape);
  return (1 + jStat.erf((Math.cbrt(x / shape) - 1 + variance) / Math.sqrt(2 * variance))) / 2;
}

/** A rough quantile of a gamma whose mean is 1; good when the variance is small. */
export function roughGammaQuantile(share: number, variance: number): number {
  const z = 4.91 * (share ** 0.14 - (1 - share) ** 0.14);
  return Math.max(0.2, 1 - variance / 9 + (z * Math.sqrt(variance)) / 3) ** 3;
}

/** The posterior of a customer's regularity m and visit rate λ, given their completed gaps. */
export class RateMixture {
  /** The posterior mean of λ. */
  readonly meanRate: number = 0;
  /** The posterior mean of 1/m: a gap's variance over its squared mean. */
  readonly irregularity: number = 0;
  private readonly rateSpread: number = 0;
  private readonly gapCount: number;
  private readonly parts: Part[] = [];

  constructor(tables: readonly RhythmTable[], gaps: Gaps) {
    this.gapCount = gaps.count;
    let best = -Infinity;
    const evidence = tables.map((table: RhythmTable): number => {
      const value = table.logEvidence(gaps);
      best = Math.max(best, value);
      return value;
    });
    let total = 0;
    for (let index = 0; index < tables.length; index++) {
      if (evidence[index] - best < NEGLIGIBLE) continue;
      const table = tables[index];
      const weight = Math.exp(evidence[index] - best);
      this.parts.push({ table, weight, shape: table.shape(gaps.count), rate: table.rate(gaps) });
      total += weight;
    }
    for (const part of this.parts) {
      part.weight /= total;
      this.meanRate += (part.weight * part.shape) / part.rate;
      this.irregularity += part.weight / part.table.rhythm.m;
      this.rateSpread += part.weight / part.shape;
    }
  }

  /** About what `meanRate` becomes after one more gap, taking the mixture as one rhythm. */
  meanRateAfter(gap: number): number {
    const shape = 1 / this.rateSpread;
    const m = 1 / this.irregularity;
    return (shape + m) / (shape / this.meanRate + m * gap);
  }

  /** The chance that the next gap exceeds t. */
  survival(t: number): number {
    let sum = 0;
    for (const { table, weight, rate } of this.parts) sum += weight * table.survival(this.gapCount, rate, t);
    return sum;
  }

  gapQuantile(share: number): number {
    const guess = roughGammaQuantile(share, this.irregularity + this.rateSpread) / this.meanRate;
    return solveFalling(1 - share, guess, (t: number): CurvePoint => {
      let fall = 0;
      for (const { table, weight, rate } of this.parts) fall += weight * table.densityOfLogGap(this.gapCount, rate, t);
      return { value: this.survival(t), fall };
    });
  }

  /** A quantile of the cycle, 1/λ. */
  cycleQuantile(share: number): number {
    const guess = 1 / (this.meanRate * roughGammaQuantile(1 - share, this.rateSpread));
    return solveFalling(1 - share, guess, (t: number): CurvePoint => {
      const point = { value: 0, fall: 0 };
      for (const { table, weight, shape, rate } of this.parts) {
        const x = rate / t;
        point.value += weight * gammaShareBelow(shape, x);
        point.fall += weight * Math.exp(shape * Math.log(x) - x - table.logGammaOfShape(this.gapCount));
      }
      return point;
    });
  }

  /** The posterior mean of the cycle; infinite when too little is known for it to exist. */
  get meanCycle(): number {
    let sum = 0;
    for (const { weight, shape, rate } of this.parts) sum += (weight * rate) / Math.max(0, shape - 1);
    return sum;
  }
}
