import jStat from "jstat";
import { type Gaps, type Leaving, outlasted, type Population, RhythmTable, stayChance } from "./population.js";

/** The posterior median of a customer's average gap, and its 95% credible interval. */
export interface Cycle {
  days: number;
  low: number;
  high: number;
}

/** Rhythms that are this much less likely than the likeliest are dropped. */
const NEGLIGIBLE = 1e-3;
const LONGEST_LOG_STEP = 1;
const LOG_TOLERANCE = 1e-3;
const MOST_STEPS = 60;
const EXPECTATION_SLICES = 4;

interface Part {
  table: RhythmTable;
  weight: number;
  shape: number;
  rate: number;
}

/** The t at which a falling curve meets `level`, by Newton's method on log t inside a shrinking bracket. */
function solveFalling(level: number, guess: number, curve: (t: number) => { value: number; fall: number }): number {
  let logT = Math.log(guess);
  let [low, high] = [-Infinity, Infinity];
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

/** Layer 1 for one store: turns a customer's gaps into their posterior. */
export class Prior {
  private readonly tables: RhythmTable[];
  /** One gap is a whole number of days, so many customers share the posterior of none or one. */
  private readonly byOnlyGap = new Map<number, Posterior>();

  constructor(private readonly population: Population) {
    this.tables = population.rhythms.map((rhythm): RhythmTable => new RhythmTable(rhythm));
  }

  given(gaps: Gaps): Posterior {
    if (gaps.count > 1) return this.update(gaps);
    const shared = this.byOnlyGap.get(gaps.sum) ?? this.update(gaps);
    this.byOnlyGap.set(gaps.sum, shared);
    return shared;
  }

  private update(gaps: Gaps): Posterior {
    const evidence = this.tables.map((table: RhythmTable): number => table.logEvidence(gaps));
    const best = Math.max(...evidence);
    const parts: Part[] = [];
    let total = 0;
    for (let index = 0; index < evidence.length; index++) {
      const weight = Math.exp(evidence[index] - best);
      if (weight < NEGLIGIBLE) continue;
      const table = this.tables[index];
      parts.push({ table, weight, shape: table.shape(gaps.count), rate: table.rate(gaps) });
      total += weight;
    }
    for (const part of parts) part.weight /= total;
    return new Posterior(parts, gaps.count, this.population.leaving);
  }
}

/** What is known of a customer at their last visit. Time is in open days since that visit. */
export class Posterior {
  private readonly stay: number;
  /** Days are mostly asked for in order, so the last two answers are kept: [days, survival, days, survival]. */
  private readonly lately = [-1, 0.5, -1, 0.5];
  private knownCycle?: Cycle;
  private knownWindow?: { low: number; high: number };

  constructor(
    private readonly parts: readonly Part[],
    readonly gapCount: number,
    private readonly leaving: Leaving | null,
  ) {
    this.stay = stayChance(leaving, gapCount);
  }

  get cycle(): Cycle {
    this.knownCycle ??= {
      days: this.cycleQuantile(0.5, 0),
      low: this.cycleQuantile(0.025, 1.96),
      high: this.cycleQuantile(0.975, -1.96),
    };
    return this.knownCycle;
  }

  /** The 10th and 90th percentile of the next gap if they come back, in whole days. */
  get window(): { low: number; high: number } {
    this.knownWindow ??= { low: this.wholeGapQuantile(0.1), high: this.wholeGapQuantile(0.9) };
    return this.knownWindow;
  }

  /** The mean of 1/λ; infinite when too little is known for it to exist. */
  get meanCycle(): number {
    return this.average(({ shape, rate }: Part): number => (shape > 1 ? rate / (shape - 1) : Infinity));
  }

  /** The chance that the next gap exceeds t, if they come back. */
  survival(t: number): number {
    let sum = 0;
    for (const { table, weight, rate } of this.parts) sum += weight * table.survival(this.gapCount, rate, t);
    return sum;
  }

  gapQuantile(share: number): number {
    return solveFalling(1 - share, this.roughCycle * -Math.log(1 - share), (t: number) => ({
      value: this.survival(t),
      fall: this.average(({ table, rate }: Part): number => table.logGapDensity(this.gapCount, rate, t)),
    }));
  }

  /** The same for a gap that is counted in whole days, and so is at least one. */
  wholeGapQuantile(share: number): number {
    return Math.max(1, Math.round(this.gapQuantile(1 - (1 - share) * this.survivalAfter(0))));
  }

  /** The chance that they have not left, after `away` whole days without a visit. */
  active(away: number): number {
    if (!this.leaving) return 1;
    const waiting = this.stay * this.survivalAfter(away);
    return waiting / (waiting + 1 - this.stay);
  }

  /** The chance of a visit in the next `days` days, after `away` without one. */
  returnChance(away: number, days: number): number {
    const before = this.survivalAfter(away);
    return before > 0 ? this.active(away) * Math.max(0, 1 - this.survivalAfter(away + days) / before) : 0;
  }

  /** The first return is exact; the visits after it follow the long-run rate, thinned by leaving. */
  expectedVisits(away: number, days: number): number {
    const dailyRate = Math.min(1, 1 / this.roughCycle);
    const delay = this.average(({ table }: Part): number => (1 - 1 / table.rhythm.m) / 2);
    let expected = 0;
    let returned = 0;
    let start = 0;
    for (let slice = 1; slice <= EXPECTATION_SLICES; slice++) {
      // Most returns come early, so the early slices are the narrow ones.
      const end = Math.ceil(days * (slice / EXPECTATION_SLICES) ** 2);
      const chance = this.returnChance(away, end) - returned;
      const later = Math.max(0, dailyRate * (days - (start + 1 + end) / 2) - Math.max(0, delay));
      expected += chance * (1 + this.visitsBeforeLeaving(later));
      returned += chance;
      start = end;
    }
    return expected;
  }

  /** Of `visits` more that are due after the next, how many happen: Σ E[(1 − p)^k], which telescopes. */
  private visitsBeforeLeaving(visits: number): number {
    if (!this.leaving) return visits;
    const a = Math.abs(this.leaving.a - 1) < 1e-4 ? 1.0001 : this.leaving.a;
    const b = this.leaving.b + this.gapCount + 1;
    // Γ(x + a − 1) / Γ(x) is close to (x + a/2 − 1)^(a − 1).
    const middle = b + a / 2;
    return (b / (a - 1)) * (1 - (middle / (middle + visits)) ** (a - 1));
  }

  private survivalAfter(days: number): number {
    const slot = 2 * (days & 1);
    if (this.lately[slot] !== days) {
      this.lately[slot] = days;
      this.lately[slot + 1] = this.survival(outlasted(days));
    }
    return this.lately[slot + 1];
  }

  private get roughCycle(): number {
    return 1 / this.average(({ shape, rate }: Part): number => shape / rate);
  }

  private average(of: (part: Part) => number): number {
    let sum = 0;
    for (const part of this.parts) sum += part.weight * of(part);
    return sum;
  }

  /** `z` is the normal quantile of 1 − share, for a first guess. */
  private cycleQuantile(share: number, z: number): number {
    const spread = this.average(({ shape }: Part): number => 1 / shape);
    const guess = this.roughCycle / Math.max(0.1, 1 - spread / 9 + (z * Math.sqrt(spread)) / 3) ** 3;
    return solveFalling(1 - share, guess, (t: number) => ({
      value: this.average(({ shape, rate }: Part): number => jStat.lowRegGamma(shape, rate / t)),
      fall: this.average(({ shape, rate }: Part): number =>
        Math.exp(shape * Math.log(rate / t) - rate / t - jStat.gammaln(shape)),
      ),
    }));
  }
}
