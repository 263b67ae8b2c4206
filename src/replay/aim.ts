import type { Day } from "../model/day.js";
import { DAYS_AIMED_AT } from "../model/text-day.js";

/** Whom the `return` texts reached and how well they were timed. The log knew no texts, so none of it is an effect. */
export interface Aim {
  repeatCustomers: number;
  reached: number;
  /** Texts with four days of the log left, and the share that a visit followed in those days. */
  scoredTexts: number;
  hitRate: number | null;
  /** The same share if everyone seen in the last 90 days were texted on any day. */
  blanketHitRate: number | null;
}

const RECENT_DAYS = 90;

function blanketHitRate(histories: Iterable<Day[]>, firstDay: Day, lastScoredDay: Day): number | null {
  let texts = 0;
  let hits = 0;
  for (const days of histories) {
    for (const [index, visit] of days.entries()) {
      const next = days[index + 1] ?? Infinity;
      const first = Math.max(visit + 1, firstDay);
      const last = Math.min(visit + RECENT_DAYS, next, lastScoredDay);
      texts += Math.max(0, last - first + 1);
      hits += Math.max(0, last - Math.max(first, next - DAYS_AIMED_AT + 1) + 1);
    }
  }
  return texts > 0 ? hits / texts : null;
}

export function measureAim(
  daysByCustomer: ReadonlyMap<string, Day[]>,
  texts: readonly { customer: string; day: Day }[],
  firstDay: Day,
  lastDay: Day,
): Aim {
  const lastScoredDay = lastDay - DAYS_AIMED_AT + 1;
  const scored = texts.filter(({ day }) => day <= lastScoredDay);
  const hits = scored.filter(({ customer, day }) =>
    daysByCustomer.get(customer)?.some((visit) => visit >= day && visit < day + DAYS_AIMED_AT),
  );
  return {
    repeatCustomers: [...daysByCustomer.values()].filter((days) => days.length > 1).length,
    reached: new Set(texts.map(({ customer }) => customer)).size,
    scoredTexts: scored.length,
    hitRate: scored.length > 0 ? hits.length / scored.length : null,
    blanketHitRate: blanketHitRate(daysByCustomer.values(), firstDay, lastScoredDay),
  };
}
