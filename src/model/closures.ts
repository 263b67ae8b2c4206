import { type Day, weekdayOf } from "./day.js";
import { sum } from "./statistics.js";

const WEEKS_REMEMBERED = 8;
const LEAST_WEEKS = 3;
/** With less traffic than this, an empty week may be one regular's holiday. */
const LEAST_WEEKLY_VISITORS = 10;
/** Nobody coming when this many were expected has a chance of about one in a thousand. */
const IMPROBABLE_VISITORS = 7;
/** Runs this short still count as traffic, so that a new weekly day off soon stops being a surprise. */
const LONGEST_WEEKEND = 2;
/** Nobody waits for a shop for longer, and an old log must not pass for last week's. */
const LONGEST_CLOSURE = 365;

/** The lower quartile, since one busy day must not make the quiet ones look shut. */
function usualVisitors(recent: readonly number[]): number {
  if (recent.length < LEAST_WEEKS) return 0;
  return recent.toSorted((a: number, b: number): number => a - b)[recent.length >> 2];
}

function isImprobablyEmpty(first: Day, last: Day, recentByWeekday: readonly number[][]): boolean {
  const usual = recentByWeekday.map(usualVisitors);
  const means = recentByWeekday.map((recent: number[]): number => sum(recent) / (recent.length || 1));
  if (sum(means) < LEAST_WEEKLY_VISITORS) return false;
  let expected = 0;
  for (let day = first; day <= last && expected < IMPROBABLE_VISITORS; day++) expected += usual[weekdayOf(day)];
  return expected >= IMPROBABLE_VISITORS;
}

/**
 * The empty days up to and including `through` that the shop's traffic makes improbable, a running closure included.
 * Each run of empty days is judged by the same weekdays before it, so later visits never change a verdict, and a
 * weekly day off is a habit of the shop rather than a closure. Of a run longer than `longest`, only that many last days
 * count.
 */
export function inferClosedDays(
  visitorsByDay: ReadonlyMap<Day, number>,
  through: Day,
  longest: number = LONGEST_CLOSURE,
): Day[] {
  const busyDays = [...visitorsByDay.keys()]
    .filter((day: Day): boolean => day <= through && (visitorsByDay.get(day) ?? 0) > 0)
    .sort((a: Day, b: Day): number => a - b);
  const recentByWeekday = Array.from({ length: 7 }, (): number[] => []);
  const remember = (day: Day): void => {
    const recent = recentByWeekday[weekdayOf(day)];
    if (recent.push(visitorsByDay.get(day) ?? 0) > WEEKS_REMEMBERED) recent.shift();
  };

  const closed: Day[] = [];
  for (const [index, busyDay] of busyDays.entries()) {
    remember(busyDay);
    const lastEmpty = (busyDays[index + 1] ?? through + 1) - 1;
    if (lastEmpty === busyDay) continue;
    const wasShut = isImprobablyEmpty(busyDay + 1, lastEmpty, recentByWeekday);
    for (let day = busyDay + 1; day <= lastEmpty; day++) {
      if (wasShut && lastEmpty - day < longest) closed.push(day);
      if (!wasShut || lastEmpty - busyDay <= LONGEST_WEEKEND) remember(day);
    }
  }
  return closed;
}
