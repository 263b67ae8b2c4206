import fc from "fast-check";
import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { sendHours } from "../../src/messaging/hours.js";
import { parseDay } from "../../src/model/day.js";
import { storeIn } from "./store.js";

function opening(store, phone, text) {
  const time = DateTime.fromISO(text, { zone: store.zone });
  const span = sendHours(store, phone).openingOn(parseDay(time.toISODate()), time.toMillis());
  return (
    span &&
    [span.from, span.until].map((end) => DateTime.fromMillis(end, { zone: store.zone }).toFormat("HH:mm")).join("–")
  );
}

const newYork = storeIn("America/New_York", "US");
const taipei = storeIn("Asia/Taipei", "TW");
const tokyo = storeIn("Asia/Tokyo", "JP");

test.each([
  ["a weekday", newYork, "+12025550101", "2026-05-06T00:00", "10:00–17:00"],
  ["the last minute", newYork, "+12025550101", "2026-05-06T16:59:30", null],
  ["a Sunday", newYork, "+12025550101", "2026-05-10T00:00", null],
  ["Thanksgiving", newYork, "+12025550101", "2026-11-26T00:00", null],
  ["a number from Hawaii", newYork, "+18085550101", "2026-05-06T00:00", "16:00–17:00"],
  ["a number from Toronto on Canada Day", newYork, "+14165550101", "2026-07-01T00:00", null],
  ["a number from Tokyo", newYork, "+819012345678", "2026-05-13T00:00", null],
  ["a morning in Taiwan", taipei, "+886912345678", "2026-05-06T00:00", "10:00–12:30"],
  ["lunch in Taiwan", taipei, "+886912345678", "2026-05-06T12:45", "13:30–17:00"],
  ["a Taiwanese number in Japan", tokyo, "+886912345678", "2026-05-13T00:00", "11:00–13:30"],
  ["a replay's key that looks like a calling code", newYork, "#86", "2026-05-06T00:00", "10:00–17:00"],
  ["Golden Week", tokyo, "+819012345678", "2026-05-05T00:00", null],
])("%s", (_, store, phone, time, expected) => {
  expect(opening(store, phone, time)).toBe(expected);
});

test("an opening is within the default hours for the store and for the number, on any day", () => {
  const places = [
    ["America/New_York", "US", "+12025550101"],
    ["America/Los_Angeles", "US", "+14155550101"],
    ["America/Phoenix", "US", "+16025550101"],
    ["Europe/Paris", "FR", "+33612345678"],
    ["Pacific/Auckland", "NZ", "+6493001234"],
    ["Pacific/Honolulu", "US", "+18085550101"],
  ];
  let openings = 0;
  const place = fc.constantFrom(...places);
  fc.assert(
    fc.property(
      place,
      place,
      fc.integer({ min: 20_454, max: 20_818 }),
      ([zone, country], [theirZone, , phone], day) => {
        const span = sendHours(storeIn(zone, country), phone).openingOn(day, 0);
        if (!span) return;
        openings++;
        for (const time of [span.from, span.until - 1]) {
          for (const { hour, weekday } of [zone, theirZone].map((name) => DateTime.fromMillis(time, { zone: name }))) {
            expect(hour >= 10 && hour < 17 && weekday !== 7).toBe(true);
          }
        }
      },
    ),
    { seed: 1, numRuns: 400 },
  );
  expect(openings).toBeGreaterThan(150);
});
