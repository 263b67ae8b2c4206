import type { Day } from "./day.js";

export interface ShopCalendar {
  /** Sorted days on which the shop was or will be shut. */
  closedDays: readonly Day[];
  /** Days on which it is known to have been open, however empty they were. */
  openDays?: readonly Day[];
  /** Sorted public holidays. */
  holidays: readonly Day[];
}

export const ALWAYS_OPEN: ShopCalendar = { closedDays: [], holidays: [] };

/** How many of the sorted days are `day` or earlier. */
export function countThrough(days: readonly Day[], day: Day): number {
  let low = 0;
  let high = days.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (days[middle] <= day) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A clock that stands still while the shop is shut, so that a closure is nobody's absence. */
export class OpenDays {
  /** For each day from `start`, the day before the first closure, to the last closure: the closed days so far. */
  private readonly closedSoFar: Int32Array;
  private readonly start: Day;

  /** The days may come in any order, and more than once. */
  constructor(closedDays: readonly Day[]) {
    const sorted = Int32Array.from(closedDays).sort();
    this.start = (sorted.at(0) ?? 1) - 1;
    this.closedSoFar = new Int32Array((sorted.at(-1) ?? 0) - this.start + 1);
    for (const day of sorted) this.closedSoFar[day - this.start] = 1;
    for (let index = 1; index < this.closedSoFar.length; index++)
      this.closedSoFar[index] += this.closedSoFar[index - 1];
  }

  isClosed(day: Day): boolean {
    return this.between(day - 1, day) === 0;
  }

  /** Open days after `from`, up to and including `through`. */
  between(from: Day, through: Day): number {
    return through - from - this.closedThrough(through) + this.closedThrough(from);
  }

  /** The gap between two visit days. A visit proves the shop open, whatever was declared. */
  gap(visit: Day, nextVisit: Day): number {
    return this.between(visit, nextVisit - 1) + 1;
  }

  /** The `count`th open day after `from`. */
  after(from: Day, count: number): Day {
    let day = from + count;
    for (let missing = count - this.between(from, day); missing > 0; missing = count - this.between(from, day)) {
      day += missing;
    }
    return day;
  }

  private closedThrough(day: Day): number {
    return this.closedSoFar[Math.max(0, Math.min(day - this.start, this.closedSoFar.length - 1))];
  }
}
