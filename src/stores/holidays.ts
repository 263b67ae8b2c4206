import Holidays from "date-holidays";
import { type Day, formatDay, MS_PER_DAY, parseDay } from "../model/day.js";

const daysByPlaceAndYear = new Map<string, Day[]>();

function holidaysInYear(country: string, region: string | undefined, year: number): Day[] {
  const key = `${country} ${region} ${year}`;
  let days = daysByPlaceAndYear.get(key);
  if (!days) {
    const calendar = new Holidays({ country, state: region }, { types: ["public"] });
    days = calendar.getHolidays(year).flatMap(({ date, start, end }) => {
      const first = parseDay(date.slice(0, 10));
      const length = Math.max(1, Math.round((end.getTime() - start.getTime()) / MS_PER_DAY));
      return first === null ? [] : Array.from({ length }, (_, offset) => first + offset);
    });
    daysByPlaceAndYear.set(key, days);
  }
  return days;
}

/** The public holidays from one day to another, in order. A region (state or province) adds its own. */
export function publicHolidays(country: string, from: Day, to: Day, region?: string): Day[] {
  const yearOf = (day: Day): number => Number(formatDay(day).slice(0, 4));
  const days = new Set<Day>();
  for (let year = yearOf(from); year <= yearOf(to); year++) {
    for (const day of holidaysInYear(country, region, year)) if (day >= from && day <= to) days.add(day);
  }
  return [...days].sort((a, b) => a - b);
}

/** Each region's name by its code. */
export function regionsOf(country: string): Record<string, string> {
  return new Holidays().getStates(country) ?? {};
}
