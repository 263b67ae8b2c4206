import type { Day } from "./day.js";
import { jStat } from "./libraries.js";
import type { OpenDays } from "./open-days.js";

/** A kind of customer: gaps are Gamma(m, rate m·λ), and λ is Gamma(r, rate α) from one customer to the next. */
export interface Rhythm {
  /** The regularity: 1 is a coin tossed each day, 16 a haircut, 64 a standing booking. A whole number, or ½. */
  m: number;
  weight: number;
  r: number;
  alpha: number;
}

/** After each visit a customer leaves for good with a chance that is Beta(a, b) from one customer to the next. */
export interface Leaving {
  a: number;
  b: number;
}

/** Layer 1's prior: what a store's customers are like before we see one's own visits. */
export interface Population {
  rhythms: Rhythm[];
  /** Null in the classic model, where nobody leaves. */
  leaving: Leaving | null;
}

/** All that layer 1 needs of a customer's completed gaps. */
export interface Gaps {
  count: number;
  sum: number;
  logSum: number;
}

export const NO_GAPS: Gaps = { count: 0, sum: 0, logSum: 0 };

export function withGap({ count, sum, logSum }: Gaps, gap: number): Gaps {
  return { count: count + 1, sum: sum + gap, logSum: logSum + Math.log(gap) };
}

/** The gaps between the first `visits` of the days. */
export function gapsOf(days: readonly Day[], open: OpenDays, visits: number = days.length): Gaps {
  let gaps = NO_GAPS;
  for (let visit = 1; visit < visits; visit++) gaps = withGap(gaps, open.gap(days[visit - 1], days[visit]));
  return gaps;
}

/** Gaps are rounded to whole days, so one that has outlasted `days` days is known to exceed this. */
export function outlasted(days: number): number {
  return days + 0.5;
}

/** The terms of a rhythm's formulas that depend only on the number of gaps. */
interface Constants {
  logGammaOfShape: number;
  logEvidence: number;
  /** 1 / B(shape, m). */
  inverseBeta: number;
}

/** A rhythm's formulas, with their constants worked out once. */
export class RhythmTable {
  private readonly byCount: Constants[] = [];

  readonly rhythm: Rhythm;

  constructor({ m, weight, r, alpha }: Rhythm) {
    this.rhythm = { m, weight, r, alpha };
  }

  /** λ's posterior is Gamma(shape, rate). */
  shape(count: number): number {
    return this.rhythm.r + this.rhythm.m * count;
  }

  rate(gaps: Gaps): number {
    return this.rhythm.alpha + this.rhythm.m * gaps.sum;
  }

  logGammaOfShape(count: number): number {
    return this.constants(count).logGammaOfShape;
  }

  /** The log of the rhythm's weight times the density of these gaps, with λ integrated out. */
  logEvidence(gaps: Gaps): number {
    const { count, logSum } = gaps;
    const { logEvidence } = this.constants(count);
    return logEvidence + (this.rhythm.m - 1) * logSum - this.shape(count) * Math.log(this.rate(gaps));
  }

  /** The chance that the gap after `count` others exceeds t: the incomplete beta I(A / (A + m·t); shape, m). */
  survival(count: number, rate: number, t: number): number {
    const { m } = this.rhythm;
    const shape = this.shape(count);
    const x = rate / (rate + m * t);
    const power = Math.exp(shape * Math.log(x));
    if (m < 1) {
      const front = power * Math.sqrt(1 - x) * this.constants(count).inverseBeta;
      return x < (shape + 1) / (shape + m + 2)
        ? (front * jStat.betacf(x, shape, m)) / shape
        : 1 - (front * jStat.betacf(1 - x, m, shape)) / m;
    }
    // For a whole m it is the first m terms of a negative binomial.
    let sum = 1;
    for (let j = m - 1; j > 0; j--) sum = 1 + sum * (((shape + j - 1) * (1 - x)) / j);
    return power * sum;
  }

  /** The density of that gap's logarithm: t times minus the slope of `survival`. */
  densityOfLogGap(count: number, rate: number, t: number): number {
    const { m } = this.rhythm;
    const x = rate / (rate + m * t);
    return Math.exp(this.shape(count) * Math.log(x) + m * Math.log(1 - x)) * this.constants(count).inverseBeta;
  }

  private constants(count: number): Constants {
    this.byCount[count] ??= this.workOutConstants(count);
    return this.byCount[count];
  }

  private workOutConstants(count: number): Constants {
    const { m, weight, r, alpha } = this.rhythm;
    const shape = this.shape(count);
    const logGammaOfShape = jStat.gammaln(shape);
    const logGammaOfM = jStat.gammaln(m);
    const ofThePrior = Math.log(weight) + r * Math.log(alpha) - jStat.gammaln(r);
    return {
      logGammaOfShape,
      logEvidence: ofThePrior + logGammaOfShape + count * (m * Math.log(m) - logGammaOfM),
      inverseBeta: Math.exp(jStat.gammaln(shape + m) - logGammaOfShape - logGammaOfM),
    };
  }
}

/** The chance of not having left at the visit that ended `count` gaps. */
export function stayChance(leaving: Leaving | null, count: number): number {
  return leaving ? (leaving.b + count) / (leaving.a + leaving.b + count) : 1;
}
