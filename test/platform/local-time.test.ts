import fc from "fast-check";
import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { formatDay } from "../../src/model/day.js";
import { instantOf, wallTime } from "../../src/platform/local-time.js";

const ZONES = [
  "America/New_York",
  "Europe/London",
  "Australia/Lord_Howe",
  "Asia/Kathmandu",
  "America/Santiago",
  "Pacific/Kiritimati",
];

test("every third hour of a year reads as Luxon reads it", () => {
  const wrong = ZONES.flatMap((zone) =>
    Array.from({ length: 365 * 8 }, (_, step) => Date.UTC(2026, 0, 1) + step * 3 * 3_600_000).filter((time) => {
      const { day, minute } = wallTime(time, zone);
      const expected = DateTime.fromMillis(time, { zone });
      return formatDay(day) !== expected.toISODate() || minute !== expected.hour * 60 + expected.minute;
    }),
  );
  expect(wrong).toEqual([]);
});

test("a wall time leads back to the first moment that shows it", () => {
  fc.assert(
    fc.property(fc.constantFrom(...ZONES), fc.integer({ min: 29_000_000, max: 31_000_000 }), (zone, minutes) => {
      const { day, minute } = wallTime(minutes * 60_000, zone);
      const instant = instantOf(day, minute, zone);
      expect(wallTime(instant, zone)).toEqual({ day, minute });
      expect(instant).toBeLessThanOrEqual(minutes * 60_000);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("a skipped time comes an hour later, and a repeated one the first time", () => {
  const day = (text) => Date.parse(text) / 86_400_000;
  expect(instantOf(day("2026-03-08"), 150, ZONES[0])).toBe(Date.parse("2026-03-08T03:30-04:00"));
  expect(instantOf(day("2026-11-01"), 90, ZONES[0])).toBe(Date.parse("2026-11-01T01:30-04:00"));
});
