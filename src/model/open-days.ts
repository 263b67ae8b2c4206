import type { Day } from "./day.js";

export interface ShopCalendar {
  /** Sorted days on which the shop was or will be shut. */
  closedDays: readonly Day[];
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
  private readonly closed: Day[];

  constructor(...closedDays: (readonly Day[])[]) {
    this.closed = [...new Set(closedDays.flat())].sort((a: Day, b: Day): number => a - b);
  }

  isClosed(day: Day): boolean {
    const count = countThrough(this.closed, day);
    return count > 0 && this.closed[count - 1] === day;
  }

  /** Open days after `from`, up to and including `through`. */
  between(from: Day, through: Day): number {
    return through - from - countThrough(this.closed, through) + countThrough(this.closed, from);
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
}
