import type { CustomerForecast } from "./customer-forecast.js";
import type { Day } from "./day.js";

export interface TextDayOptions {
  /** The first day that may be chosen; it may be the day of the last visit. */
  today: Day;
  /** Whether the hours and the cap permit a text on a day. */
  isAllowed: (day: Day) => boolean;
  /** For a shop whose customers book ahead: the text goes this many days before the likeliest days. */
  leadDays?: number;
}

export interface TextDay {
  day: Day;
  /** Of a visit in the four days aimed at, if there has been none before `day`. */
  chance: number;
}

export const DAYS_AIMED_AT = 4;
const LEAST_WAIT = 3;
const LEAST_CHANCE = 0.2;
/** The search runs this far past the window, since a cap or a holiday can rule out all of a short one. */
const DAYS_PAST_WINDOW = 14;
const LONGEST_WAIT = 365;

/**
 * The permitted day with the best chance of the next visit on it or in the three days after, or null if no day is
 * likely enough. Days are ranked by their chance as seen from today. A day without a visit scales all of those alike,
 * so asking again on the chosen day chooses it again.
 */
export function bestTextDay(customer: CustomerForecast, options: TextDayOptions): TextDay | null {
  const { today, isAllowed, leadDays = 0 } = options;
  const { lastVisit } = customer;
  const first = Math.max(today, lastVisit + Math.max(LEAST_WAIT, Math.ceil(customer.cycle.days / 2)));
  const last = lastVisit + Math.min(customer.window.high + DAYS_PAST_WINDOW, LONGEST_WAIT);

  let best: TextDay | null = null;
  let bestFromToday = 0;
  let stillAway = 1;
  for (let day = first; day <= last && stillAway > bestFromToday; day++) {
    const chance = (1 - customer.chanceWithin(day, leadDays)) * customer.chanceWithin(day + leadDays, DAYS_AIMED_AT);
    if (chance >= LEAST_CHANCE && stillAway * chance > bestFromToday && isAllowed(day)) {
      best = { day, chance };
      bestFromToday = stillAway * chance;
    }
    stillAway *= 1 - customer.hazard(day);
  }
  return best;
}
