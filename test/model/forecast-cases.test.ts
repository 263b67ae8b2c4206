import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createForecaster, describeReason, fitStore, inferClosedDays, presetModel } from "../../src/model/index.js";
import { anyHistory, fittedShop, MONDAY, range, sum } from "./shops.js";

const cafe = fittedShop("cafe");
const forecasters = { fitted: cafe.forecaster, preset: createForecaster(presetModel()) };

function expectSound(customer, asOf) {
  const { cycle, window } = customer;
  expect(cycle.low).toBeGreaterThan(0);
  expect(cycle.days).toBeGreaterThan(cycle.low);
  expect(cycle.high).toBeGreaterThan(cycle.days);
  expect(window.low).toBeGreaterThanOrEqual(1);
  expect(window.high).toBeGreaterThanOrEqual(window.low);
  const chances = customer.nextVisitByDay(asOf, 28);
  for (const chance of [...chances, sum(chances), customer.active(asOf)]) {
    expect(chance >= 0 && chance <= 1 + 1e-9).toBe(true);
  }
  expect(customer.expectedVisits(asOf, 90)).toBeGreaterThanOrEqual(sum(chances) - 1e-9);
  expect(customer.expectedVisits(asOf, 90)).toBeLessThanOrEqual(90 + 1e-9);
  expect(Number.isFinite(cycle.high + window.high)).toBe(true);
}

describe.each(Object.entries(forecasters))("under a %s model", (_, forecaster) => {
  test("one visit 700 days ago is almost surely gone", () => {
    const customer = forecaster.customer([cafe.end - 700]);
    expect(customer.active(cafe.end)).toBeLessThan(0.02);
    expect(customer.state(cafe.end)).toBe("churned");
  });

  test.each([1, 7])("1,000 visits exactly %i days apart give that cycle, with an interval of some width", (gap) => {
    const customer = forecaster.customer(range(cafe.end - 1000 * gap, 1000, gap));
    expectSound(customer, cafe.end);
    expect(customer.cycle.days / gap).toBeCloseTo(1, 1);
    expect(customer.cycle.high - customer.cycle.low).toBeGreaterThan(0.01 * gap);
    expect(customer.expectedVisits(cafe.end, 90) / (90 / gap)).toBeCloseTo(1, 0.6);
  });

  test("a daily regular on a week's holiday is at most dormant, and not given up", () => {
    const days = range(cafe.end - 207, 200);
    expect(forecaster.customer(days).active(cafe.end)).toBeGreaterThan(0.4);
    const { transitions } = forecaster.customer([...days, cafe.end]).churn({ through: cafe.end });
    expect(transitions.map(({ to }) => to)).toEqual(["new", "retained", "dormant", "returned"]);
  });

  test("any history gives sound numbers, and a day without a visit only rescales the days after", () => {
    fc.assert(
      fc.property(anyHistory, fc.integer({ min: 1, max: 900 }), (days, away) => {
        const asOf = days.at(-1) + away;
        const customer = forecaster.customer(days);
        expectSound(customer, asOf);
        const [today, tomorrow] = customer.nextVisitByDay(asOf, 2);
        expect(forecaster.customer(days).nextVisitByDay(asOf + 1, 1)[0] * (1 - today)).toBeCloseTo(tomorrow, 12);
      }),
      { seed: 1 },
    );
  });
});

test("any small store can be fitted", () => {
  fc.assert(
    fc.property(fc.array(anyHistory, { minLength: 8, maxLength: 25 }), (histories) => {
      const asOf = Math.max(...histories.flat()) + 1;
      const forecaster = createForecaster(fitStore({ histories, asOf }));
      for (const days of histories.slice(0, 3)) expectSound(forecaster.customer(days), asOf);
    }),
    { seed: 1, numRuns: 25 },
  );
});

test.each([1, 7, 28])("a store where everyone comes on the same days, %i apart, expects them on the next", (gap) => {
  const histories = range(0, 40).map(() => range(MONDAY, 30, gap));
  const asOf = MONDAY + 29 * gap + 1;
  const customer = createForecaster(fitStore({ histories, asOf })).customer(histories[0]);
  expectSound(customer, asOf);
  expect(customer.cycle.days / gap).toBeCloseTo(1, 1);
  expect(customer.nextVisitByDay(asOf, 28)[gap - 1]).toBeGreaterThan(0.8);
});

test.each([
  ["is empty", []],
  ["has one customer", [range(MONDAY, 9, 7)]],
  ["has nobody who came twice", range(MONDAY, 60).map((day) => [day])],
])("a store that %s gets the preset's answer, marked as such", (_, histories) => {
  const model = fitStore({ histories, asOf: MONDAY + 60, trade: "salon" });
  expect(model).toEqual(presetModel({ trade: "salon" }));
  const customer = createForecaster(model).customer([MONDAY]);
  expectSound(customer, MONDAY + 60);
  expect(describeReason(customer.reason)).toBe("one visit; others come about every 6 weeks (from the preset)");
});

test("visits from the cut-off on change nothing", () => {
  const asOf = MONDAY + 200;
  const earlier = cafe.histories.map((days) => days.filter((day) => day < asOf));
  expect(fitStore({ histories: cafe.histories, asOf })).toEqual(fitStore({ histories: earlier, asOf }));
});

describe("a shop that shuts for three weeks", () => {
  const closure = range(MONDAY + 200, 21);
  const shut = fittedShop("cafe", { closedDays: closure });
  const weekly = [...range(closure[0] - 3 - 70, 11, 7), closure.at(-1) + 5];

  test("is found to have been shut, and one that stayed open is not", () => {
    expect(shut.model.closedDays).toEqual(closure);
    expect(cafe.model.closedDays).toEqual([]);
  });

  test.each([
    ["inferred", shut.forecaster],
    ["declared", createForecaster(cafe.model, { closedDays: closure, holidays: [] })],
  ])("turns nobody dormant and stretches no cycle when the closure is %s", (_, forecaster) => {
    const customer = forecaster.customer(weekly);
    expect(customer.churn({ through: weekly.at(-1) }).transitions.map(({ to }) => to)).toEqual(["new", "retained"]);
    expect(customer.cycle.days).toBeCloseTo(7, 0);
    const waiting = forecaster.customer(weekly.slice(0, -1));
    expect(sum(waiting.nextVisitByDay(closure[0], 21))).toBe(0);
    expect(waiting.active(closure.at(-1) + 1)).toBe(waiting.active(closure[0]));
    expect(waiting.window.high).toBeGreaterThan(28);
  });

  test("is found while still shut, within days", () => {
    const visitors = new Map();
    for (const day of shut.histories.flat()) visitors.set(day, (visitors.get(day) ?? 0) + 1);
    expect(inferClosedDays(visitors, closure[2])).toEqual(closure.slice(0, 3));
  });
});

test("a visit years after a log ended finds its customers churned, and teaches the fit no leaving", () => {
  const today = cafe.end + 3000;
  const model = fitStore({ histories: [...cafe.histories, [today]], asOf: today + 1 });
  expect(model.closedDays).toEqual(range(today - 365, 365));
  const forecaster = createForecaster(model);
  const states = cafe.histories.map((days) => forecaster.customer(days).churn({ through: today }).state);
  expect(new Set(states)).toEqual(new Set(["churned"]));
  const weekly = range(today - 70, 11, 7).map((day) => day + 100);
  const chance = (anyone) => anyone.customer(weekly).active(weekly.at(-1) + 8);
  expect(chance(forecaster)).toBeCloseTo(chance(cafe.forecaster), 2);
});

test("one regular's holiday is no closure, and a new weekly day off soon stops being one", () => {
  const visitors = (days, count) => new Map(days.map((day) => [day, count]));
  expect(inferClosedDays(visitors(range(MONDAY, 100), 1), MONDAY + 130)).toEqual([]);
  const days = range(MONDAY, 200).filter((day) => day < MONDAY + 70 || (day - MONDAY) % 7 > 0);
  expect(inferClosedDays(visitors(days, 20), days.at(-1))).toEqual(range(MONDAY + 70, 3, 7));
});
