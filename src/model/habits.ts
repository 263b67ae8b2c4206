import { type Day, weekdayOf } from "./day.js";
import { Fading } from "./fading.js";
import type { OpenDays } from "./open-days.js";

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
