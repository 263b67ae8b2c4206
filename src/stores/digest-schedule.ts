import { type Day, weekdayOf } from "../model/day.js";
import { minuteOf, WEEKDAYS } from "../platform/fields.js";
import { instantOf, wallTime } from "../platform/local-time.js";
import type { Settings } from "./settings.js";

/** The first time after `time` that the store's wall clock shows the digest's weekday and hour. */
export function nextDigestAt(schedule: Settings["digest"], zone: string, time: number): number {
  const today = wallTime(time, zone).day;
  const day = today + ((WEEKDAYS.indexOf(schedule.weekday) - weekdayOf(today) + 7) % 7);
  const thisWeek = instantOf(day, minuteOf(schedule.time), zone);
  return thisWeek > time ? thisWeek : instantOf(day + 7, minuteOf(schedule.time), zone);
}

/** The date of the latest scheduled time that is not after `time`. */
export function lastDigestDay(schedule: Settings["digest"], zone: string, time: number): Day {
  return wallTime(nextDigestAt(schedule, zone, time), zone).day - 7;
}
