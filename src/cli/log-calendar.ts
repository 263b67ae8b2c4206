import type { LoggedCustomer } from "../files/visit-log.js";
import type { Day } from "../model/day.js";
import { ALWAYS_OPEN, type ShopCalendar } from "../model/open-days.js";

export function spanOf(customers: readonly LoggedCustomer[]): { first: Day; last: Day } {
  const span = { first: Infinity, last: -Infinity };
  for (const { days } of customers) {
    span.first = Math.min(span.first, days[0]);
    span.last = Math.max(span.last, days[days.length - 1]);
  }
  return span;
}

export async function calendarOf(country: string | undefined, from: Day, to: Day): Promise<ShopCalendar> {
  if (!country) return ALWAYS_OPEN;
  const { publicHolidays } = await import("../stores/holidays.js");
  return { closedDays: [], holidays: publicHolidays(country.toUpperCase(), from, to) };
}
