import { RateMixture, roughGammaQuantile } from "./mixture.js";
import { type Gaps, type Leaving, outlasted, type Population, RhythmTable, stayChance } from "./population.js";

/** The posterior median of a customer's average gap, and its 95% credible interval. */
export interface Cycle {
  days: number;
  low: number;
  high: number;
}

/** In whole days, both ends included. */
export interface GapWindow {
  low: number;
  high: number;
}

const WINDOW_TAIL = 0.1;
/** Even standing bookings get moved, so no window is narrower than that of this regularity. */
const MOST_WINDOW_REGULARITY = 16;
/** A gap may be a pause, such as a holiday or a season away, that has nothing to do with the rhythm. */
const MOST_PAUSE_CHANCE = 0.03;
/** A pause's length is Lomax (long-tailed) with a shape of 1½. Its scale is this number times (cycle + 1) days. */
const PAUSE_CYCLES = 5;

/** A vague posterior's tail can run past any date that can be written. */
const LONGEST_GAP = 3650;

function wholeDays(days: number): number {
  return Math.min(LONGEST_GAP, Math.max(1, Math.round(days)));
}

/** Layer 1 for one store: turns a customer's gaps into their posterior. */
export class Prior {
  private readonly tables: RhythmTable[];
  private readonly leaving: Leaving | null;
  /** A gap is a whole number of days, so many customers share the posterior of none or one. */
  private readonly byOnlyGap = new Map<number, Posterior>();

  constructor({ rhythms, leaving }: Population) {
    this.tables = rhythms.map((rhythm): RhythmTable => new RhythmTable(rhythm));
    this.leaving = leaving;
  }

  given(gaps: Gaps): Posterior {
    const shared = gaps.count > 1 ? undefined : this.byOnlyGap.get(gaps.sum);
    if (shared) return shared;
    const posterior = new Posterior(new RateMixture(this.tables, gaps), gaps.count, this.leaving);
    if (gaps.count <= 1) this.byOnlyGap.set(gaps.sum, posterior);
    return posterior;
  }
}

/** What is known of a customer at their last visit. Time is in open days since that visit. */
export class Posterior {
  private readonly stay: number;
  private readonly pauseChance: number;
  /** Days are mostly asked for in order, so the last two answers are kept: [days, survival, days, survival]. */
  private readonly recentSurvivals = [-1, 0.5, -1, 0.5];
  private knownMedianCycle?: number;
  private knownWindowEnd?: number;
  private knownCycle?: Cycle;
  private knownWindow?: GapWindow;

  constructor(
    readonly mixture: RateMixture,
    readonly gapCount: number,
    private readonly leaving: Leaving | null,
  ) {
    this.stay = stayChance(leaving, gapCount);
    // Without pauses, a daily regular who missed a week could only have left.
    this.pauseChance = leaving ? Math.min(MOST_PAUSE_CHANCE, 2 / (gapCount + 1)) : 0;
  }

  get medianCycle(): number {
    this.knownMedianCycle ??= this.mixture.cycleQuantile(0.5);
    return this.knownMedianCycle;
  }

  get cycle(): Cycle {
    this.knownCycle ??= {
      days: this.medianCycle,
      low: this.mixture.cycleQuantile(0.025),
      high: this.mixture.cycleQuantile(0.975),
    };
    return this.knownCycle;
  }

  /** The 10th and 90th percentile of the next gap, if they come back. */
  get window(): GapWindow {
    this.knownWindow ??= {
      low: Math.min(this.wholeGapQuantile(WINDOW_TAIL), this.narrowestQuantile(WINDOW_TAIL)),
      high: this.windowEnd,
    };
    return this.knownWindow;
  }

  get windowEnd(): number {
    this.knownWindowEnd ??= Math.max(this.wholeGapQuantile(1 - WINDOW_TAIL), this.narrowestQuantile(1 - WINDOW_TAIL));
    return this.knownWindowEnd;
  }

  /** A quick test that the window lasts through this day. False means that it may or may not. */
  windowSurelyReaches(days: number): boolean {
    return this.mixture.survival(days) > WINDOW_TAIL;
  }

  /** A quantile of the next gap as it is counted: in whole days, and at least one. */
  wholeGapQuantile(share: number): number {
    const { mixture } = this;
    return wholeDays(mixture.gapQuantile(1 - (1 - share) * mixture.survival(outlasted(0))));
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

  /** The visits expected in the `days` days after a return that ends a gap of this length, at their long-run rate. */
  visitsAfterReturn(gap: number, days: number): number {
    const dailyRate = Math.min(1, this.mixture.meanRateAfter(gap));
    // A regular customer is not due just after a visit, which costs up to half a visit.
    const headStart = Math.max(0, ((1 - this.mixture.irregularity) * (1 - dailyRate)) / 2);
    return this.visitsBeforeLeaving(Math.max(0, dailyRate * days - headStart));
  }

  /** How many of `visits` further visits are made, given that they may leave after each one: Σ E[(1 − p)^k]. */
  private visitsBeforeLeaving(visits: number): number {
    if (!this.leaving) return visits;
    const a = Math.abs(this.leaving.a - 1) < 1e-4 ? 1.0001 : this.leaving.a;
    const b = this.leaving.b + this.gapCount + 1;
    // Γ(x + a − 1) / Γ(x) is close to (x + a/2 − 1)^(a − 1).
    const middle = b + a / 2;
    return (b / (a - 1)) * (1 - (middle / (middle + visits)) ** (a - 1));
  }

  /** The chance that they are pausing, if they have not left. */
  pausing(away: number): number {
    return this.pausedAfter(away) / this.survivalAfter(away);
  }

  private narrowestQuantile(share: number): number {
    // Two things add up: how much one gap varies, and how little we know of their average gap.
    const variance = (1 + 1 / Math.max(1, this.gapCount)) / MOST_WINDOW_REGULARITY;
    return wholeDays(roughGammaQuantile(share, variance) / this.mixture.meanRate);
  }

  private pausedAfter(days: number): number {
    const base = 1 / (1 + outlasted(days) / (PAUSE_CYCLES * (1 + 1 / this.mixture.meanRate)));
    return this.pauseChance * base * Math.sqrt(base);
  }

  private survivalAfter(days: number): number {
    const slot = 2 * (days & 1);
    if (this.recentSurvivals[slot] !== days) {
      this.recentSurvivals[slot] = days;
      this.recentSurvivals[slot + 1] =
        (1 - this.pauseChance) * this.mixture.survival(outlasted(days)) + this.pausedAfter(days);
    }
    return this.recentSurvivals[slot + 1];
  }
}
