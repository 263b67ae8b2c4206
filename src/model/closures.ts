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

/** From this many days on, a closure is taken to last until trade is seen to be back. */
export const LONG_CLOSURE_DAYS = 5;
/** Within a week, trade is back on its third day, or once a few visitors make up this share of the usual number. */
const REOPENING = { days: 3, visitors: 3, share: 1 / 3 };

/** The lower quartile, since one busy day must not make the quiet ones look shut. */
function usualVisitors(recent: readonly number[]): number {
  if (recent.length < LEAST_WEEKS) return 0;
  return recent.toSorted((a: number, b: number): number => a - b)[recent.length >> 2];
}

function weeklyVisitors(recentByWeekday: readonly number[][]): number {
  return sum(recentByWeekday.map((recent: number[]): number => sum(recent) / (recent.length || 1)));
}

/** Whether the visits of `day` end a long closure. If not they are strays, such as a stamp to try the tablet. */
function isReopening(day: Day, through: Day, visitorsByDay: ReadonlyMap<Day, number>, usualWeek: number): boolean {
  let [visitors, busyDays] = [0, 0];
  for (let days = 1; days <= 7 && day + days - 1 <= through; days++) {
    const came = visitorsByDay.get(day + days - 1) ?? 0;
    visitors += came;
    busyDays += Math.sign(came);
    const enough = Math.max(REOPENING.visitors, (REOPENING.share * usualWeek * days) / 7);
    if (busyDays >= REOPENING.days || visitors >= enough) return true;
  }
  return false;
}

function isImprobablyEmpty(first: Day, last: Day, recentByWeekday: readonly number[][]): boolean {
  const usual = recentByWeekday.map(usualVisitors);
  if (weeklyVisitors(recentByWeekday) < LEAST_WEEKLY_VISITORS) return false;
  let expected = 0;
  for (let day = first; day <= last && expected < IMPROBABLE_VISITORS; day++) expected += usual[weekdayOf(day)];
  return expected >= IMPROBABLE_VISITORS;
}

/**
 * The empty days up to and including `through` that the shop's traffic makes improbable, a running closure included.
 * Each run of empty days is judged by the same weekdays before it, so a weekly day off is a habit of the shop rather
 * than a closure. Stray visits do not end a long closure, and their days are part of it. Of a closure longer than
 * `longest`, only that many last days count.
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
  for (let next = 0; next < busyDays.length; ) {
    const busyDay = busyDays[next++];
    remember(busyDay);
    let lastEmpty = (busyDays[next] ?? through + 1) - 1;
    if (lastEmpty === busyDay) continue;
    const wasShut = isImprobablyEmpty(busyDay + 1, lastEmpty, recentByWeekday);
    if (wasShut && lastEmpty - busyDay >= LONG_CLOSURE_DAYS) {
      const usualWeek = weeklyVisitors(recentByWeekday);
      while (next < busyDays.length && !isReopening(busyDays[next], through, visitorsByDay, usualWeek)) next++;
      lastEmpty = (busyDays[next] ?? through + 1) - 1;
    }
    for (let day = busyDay + 1; day <= lastEmpty; day++) {
      if (wasShut && lastEmpty - day < longest) closed.push(day);
      if (!wasShut || lastEmpty - busyDay <= LONGEST_WEEKEND) remember(day);
    }
  }
  return closed;
}
