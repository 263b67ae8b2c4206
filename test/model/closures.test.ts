import { expect, test } from "vitest";
import { inferClosedDays } from "../../src/model/index.js";

const days = (from, until) => Array.from({ length: until - from }, (_, index) => from + index);

/** Twelve visitors a day until day 70, and then these. */
const closedThrough = (through, later) =>
  inferClosedDays(new Map([...days(0, 70).map((day) => [day, 12]), ...later]), through);

test.each([
  ["one stamp", [[100, 1]]],
  ["a stamp each week", days(0, 8).map((week) => [77 + 7 * week, 1])],
  [
    "two days of stock-taking",
    [
      [100, 2],
      [101, 1],
    ],
  ],
  ["a stamp yesterday", [[139, 1]]],
])("a long closure goes on through %s", (_, strays) => {
  expect(closedThrough(139, strays)).toEqual(days(70, 140));
});

test("a day of ordinary trade ends it at once", () => {
  expect(closedThrough(140, [[140, 6]])).toEqual(days(70, 140));
});

test("a slow start ends it on its third day, as from the first", () => {
  const slow = days(140, 143).map((day) => [day, 1]);
  expect(closedThrough(141, slow)).toEqual(days(70, 142));
  expect(closedThrough(142, slow)).toEqual(days(70, 140));
});

test("a quiet day after a short closure is an open day", () => {
  expect(closedThrough(73, [[73, 1]])).toEqual(days(70, 73));
});
