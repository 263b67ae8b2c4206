import type { Day } from "./day.js";
import type { Habits } from "./habits.js";
import type { Posterior } from "./posterior.js";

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
  /** Near 1 if they were first seen at the log's start; it fades as their own visits tell more. */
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
