import { type Day, weekdayOf } from "../day.js";
import type { OpenDays } from "../open-days.js";
import type { Posterior } from "../posterior.js";

const DAYS_TABULATED = 1024;

/** exp(−days / memory) for whole days, from a table: layer 2 needs several for each customer and day. */
export class Fading {
  private readonly table: Float64Array;

  constructor(private readonly memoryDays: number) {
    this.table = new Float64Array(DAYS_TABULATED);
    for (let days = 0; days < DAYS_TABULATED; days++) this.table[days] = Math.exp(-days / memoryDays);
  }

  after(days: number): number {
    return days < DAYS_TABULATED ? this.table[days] : Math.exp(-days / this.memoryDays);
  }
}

/** Visits are counted over about a week, a month and a season of open days. */
export const VISIT_MEMORIES = [new Fading(7), new Fading(30), new Fading(120)];
const GAPS_REMEMBERED = 6;
/** The weight that the earlier visits keep at each new one. */
const GAP_MEMORY = 0.7;
const WEEKDAY_MEMORY = 0.95;

/** What layer 2 knows of a customer at their latest visit, beyond the sums that layer 1 keeps. */
export class Habits {
  lastVisit: Day;
  visits = 1;
  /** For each of VISIT_MEMORIES. */
  readonly fadedVisits = [1, 1, 1];
  /** Visits on each weekday, the older ones faded, and their total. */
  readonly weekdayVisits = [0, 0, 0, 0, 0, 0, 0];
  weekdayTotal = 1;
  /** The newest first. */
  readonly recentGaps: number[] = [];
  private fadedLogGaps = 0;
  private fadedGapCount = 0;

  constructor(readonly firstVisit: Day) {
    this.lastVisit = firstVisit;
    this.weekdayVisits[weekdayOf(firstVisit)] = 1;
  }

  static of(visitDays: readonly Day[], open: OpenDays): Habits {
    const habits = new Habits(visitDays[0]);
    for (let visit = 1; visit < visitDays.length; visit++) {
      habits.add(visitDays[visit], open.gap(visitDays[visit - 1], visitDays[visit]));
    }
    return habits;
  }

  add(day: Day, gap: number): void {
    this.lastVisit = day;
    this.visits++;
    for (let k = 0; k < VISIT_MEMORIES.length; k++) {
      this.fadedVisits[k] = this.fadedVisits[k] * VISIT_MEMORIES[k].after(gap) + 1;
    }
    for (let weekday = 0; weekday < 7; weekday++) this.weekdayVisits[weekday] *= WEEKDAY_MEMORY;
    this.weekdayVisits[weekdayOf(day)]++;
    this.weekdayTotal = this.weekdayTotal * WEEKDAY_MEMORY + 1;
    if (this.recentGaps.unshift(gap) > GAPS_REMEMBERED) this.recentGaps.pop();
    this.fadedLogGaps = this.fadedLogGaps * GAP_MEMORY + Math.log(gap);
    this.fadedGapCount = this.fadedGapCount * GAP_MEMORY + 1;
  }

  get logRecentGap(): number {
    return this.fadedLogGaps / this.fadedGapCount;
  }

  /** The chance that two of their visits share a weekday, less its value for someone with no habit. */
  get weekdayLoyalty(): number {
    let same = 0;
    for (const visits of this.weekdayVisits) same += visits * visits;
    const total = this.weekdayTotal;
    return same / (total * total) - 1 / total - (1 - 1 / total) / 7;
  }
}

/** What layer 2 knows of the store's traffic. */
export interface StoreTraffic {
  /** The first and last day of the log. */
  firstDay: Day;
  lastDay: Day;
  /** Each weekday's share of the visits, Monday first; never zero. */
  weekdayShares: number[];
}

/** How much a weekday favours a visit, each as the logarithm of a ratio. */
interface WeekdayLifts {
  /** The store's traffic on it against an average day. */
  store: number;
  /** The customer's share of it against the store's. */
  own: number;
  /** The same for it and the days on either side. */
  near: number;
}

/** A customer's own weekdays count as much as the store's after this many visits. */
const WEEKDAY_SHRINKAGE = 4;
/** Those first seen this soon in the log are mostly old regulars. */
const EARLY_DAYS = 45;

/** A customer between two visits, with those of layer 2's inputs that stay the same from day to day. */
export class Absence {
  readonly weekdayLoyalty: number;
  readonly logVisits: number;
  readonly logTenure: number;
  /**
   * How likely it is that they were a regular before the log began. It is near 1 if they were first seen at the log's
   * start, and fades as their own visits tell more.
   */
  readonly early: number;
  private readonly lifts = new Array<WeekdayLifts | undefined>(7);

  constructor(
    readonly traffic: StoreTraffic,
    readonly holidays: ReadonlySet<Day>,
    readonly habits: Habits,
    readonly posterior: Posterior,
  ) {
    const { firstVisit, lastVisit, visits } = habits;
    this.weekdayLoyalty = habits.weekdayLoyalty;
    this.logVisits = Math.log(visits);
    this.logTenure = Math.log(1 + (lastVisit - firstVisit) / 30);
    this.early = Math.exp(Math.min(0, traffic.firstDay - firstVisit) / EARLY_DAYS) / Math.sqrt(Math.max(1, visits - 1));
  }

  liftsOn(weekday: number): WeekdayLifts {
    this.lifts[weekday] ??= this.workOutLifts(weekday);
    return this.lifts[weekday];
  }

  private workOutLifts(weekday: number): WeekdayLifts {
    const shares = this.traffic.weekdayShares;
    const own = this.habits.weekdayVisits;
    const before = (weekday + 6) % 7;
    const after = (weekday + 1) % 7;
    return {
      store: Math.log(7 * shares[weekday]),
      own: this.lift(own[weekday], shares[weekday]),
      near: this.lift(own[before] + own[weekday] + own[after], shares[before] + shares[weekday] + shares[after]),
    };
  }

  private lift(ownVisits: number, storeShare: number): number {
    return Math.log((ownVisits / storeShare + WEEKDAY_SHRINKAGE) / (this.habits.weekdayTotal + WEEKDAY_SHRINKAGE));
  }
}
