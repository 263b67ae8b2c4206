import { LRUCache } from "lru-cache";
import { DateTime, IANAZone } from "luxon";
import { type Day, MS_PER_DAY } from "../model/day.js";
import { HOUR, MINUTE, ROLLOVER_MINUTE } from "./clock.js";

/** When a visit is taken to have happened if only its date is known. */
export const BARE_DATE_MINUTE = 18 * 60;

const offsetsByZone = new Map<string, LRUCache<number, number>>();

// Asking Intl for an offset costs more than the rest of a visit's handling, so offsets at UTC midnights are kept.
function offsetAtMidnight(zone: string, utcDay: number): number {
  let offsets = offsetsByZone.get(zone);
  if (!offsets) {
    offsets = new LRUCache({ max: 4096, memoMethod: (day: number) => IANAZone.create(zone).offset(day * MS_PER_DAY) });
    offsetsByZone.set(zone, offsets);
  }
  return offsets.memo(utcDay);
}

function offsetAt(time: number, zone: string): number {
  const utcDay = Math.floor(time / MS_PER_DAY);
  const offset = offsetAtMidnight(zone, utcDay);
  const clocksChange = offset !== offsetAtMidnight(zone, utcDay + 1);
  return (clocksChange ? IANAZone.create(zone).offset(time) : offset) * MINUTE;
}

/** What the calendar and the clock on the wall say. */
export function wallTime(time: number, zone: string): { day: Day; minute: number } {
  const local = time + offsetAt(time, zone);
  const day = Math.floor(local / MS_PER_DAY);
  return { day, minute: (local - day * MS_PER_DAY) / MINUTE };
}

export function visitDayAt(time: number, zone: string): Day {
  const { day, minute } = wallTime(time, zone);
  return minute < ROLLOVER_MINUTE ? day - 1 : day;
}

/** The moment a wall clock shows this: the first time if it does so twice, and later by the jump if it skips it. */
export function instantOf(day: Day, minute: number, zone: string): number {
  const local = day * MS_PER_DAY + minute * MINUTE;
  const before = offsetAt(local - 24 * HOUR, zone);
  if (offsetAt(local - before, zone) === before) return local - before;
  const after = offsetAt(local + 24 * HOUR, zone);
  return local - (offsetAt(local - after, zone) === after ? after : before);
}

export function startOfVisitDay(day: Day, zone: string): number {
  return instantOf(day, ROLLOVER_MINUTE, zone);
}

/** ISO 8601 with the zone's offset. */
export function formatInstant(time: number, zone: string): string {
  return DateTime.fromMillis(time, { zone }).toFormat("yyyy-MM-dd'T'HH:mm:ssZZ");
}

export function isZone(name: string): boolean {
  return IANAZone.isValidZone(name);
}
