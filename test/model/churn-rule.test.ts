import fc from "fast-check";
import { expect, test } from "vitest";
import { createForecaster } from "../../src/model/index.js";
import { anyHistory, fittedShop, MONDAY, range } from "./shops.js";

const { model, forecaster } = fittedShop("cafe");
const withClosure = createForecaster(model, { closedDays: range(MONDAY + 40, 21), holidays: [] });
const timeline = (days, through) => forecaster.customer(days).churn({ through }).transitions;
const daysUntil = (state, days) => timeline(days, MONDAY + 9000).findLast(({ to }) => to === state).day - days.at(-1);

test("a life goes from new to churned, and a visit after that starts another", () => {
  const steady = range(MONDAY, 10, 14);
  const late = steady.at(-1) + 60;
  const wonBack = late + 14 + 400;
  const dormantAfter = (days) => days.at(-1) + forecaster.customer(days).window.high + 1;
  expect(timeline([...steady, late, late + 14, wonBack], wonBack)).toEqual([
    { day: MONDAY, from: null, to: "new" },
    { day: MONDAY + 14, from: "new", to: "retained" },
    { day: dormantAfter(steady), from: "retained", to: "dormant" },
    { day: late, from: "dormant", to: "returned" },
    { day: late + 14, from: "returned", to: "retained" },
    { day: dormantAfter([...steady, late, late + 14]), from: "retained", to: "dormant" },
    { day: expect.any(Number), from: "dormant", to: "churned" },
    { day: wonBack, from: "churned", to: "new" },
  ]);
});

test("dormancy takes more than 7 days, and at most 90 or two cycles", () => {
  expect(daysUntil("dormant", range(MONDAY, 100))).toBe(8);
  const rare = createForecaster(fittedShop("retail").model).customer([MONDAY]);
  expect(rare.window.high).toBeGreaterThan(91);
  expect([90, 91].map((away) => rare.state(MONDAY + away))).toEqual(["new", "dormant"]);
  const erratic = [0, 5, 205, 215, 400, 403].map((day) => MONDAY + day);
  expect(daysUntil("dormant", erratic)).toBe(Math.floor(2 * forecaster.customer(erratic).cycle.days) + 1);
});

test("churn takes 120 days to a year, and comes once a return is under 5% likely", () => {
  fc.assert(
    fc.property(anyHistory, (days) => {
      const away = daysUntil("churned", days);
      expect(away).toBeGreaterThanOrEqual(120);
      expect(away).toBeLessThanOrEqual(365);
      const { posterior, cycle } = forecaster.customer(days);
      const chance = posterior.returnChance(away - 1, Math.max(90, Math.round(3 * cycle.days)));
      expect(away === 365 || chance < 0.05).toBe(true);
    }),
    { seed: 1 },
  );
});

test("stepping only on visits and on the days it names gives the whole timeline", () => {
  fc.assert(
    fc.property(anyHistory, fc.nat(500), fc.array(fc.nat(1500)), (days, away, extraLooks) => {
      const end = days.at(-1) + away;
      const whole = withClosure.customer(days).churn({ through: end });
      const looks = [...days, ...extraLooks.map((offset) => MONDAY + offset)];
      const transitions = [];
      let from: undefined | { day: number; state: string };
      for (let day = MONDAY; day <= end; ) {
        const step = withClosure.customer(days.filter((visit) => visit <= day)).churn({ from, through: day });
        transitions.push(...step.transitions);
        expect(withClosure.customer(days).state(day)).toBe(step.state);
        const next = Math.min(step.nextChangeDay ?? Infinity, ...looks.filter((look) => look > day));
        expect(next).toBeGreaterThan(day);
        from = { day: next, state: step.state };
        day = next;
      }
      expect(transitions).toEqual(whole.transitions);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("a change that is already overdue is dated the first day asked about", () => {
  const day = MONDAY + 600;
  expect(forecaster.customer(range(MONDAY, 9, 7)).churn({ from: { day, state: "retained" }, through: day })).toEqual({
    transitions: [
      { day, from: "retained", to: "dormant" },
      { day, from: "dormant", to: "churned" },
    ],
    state: "churned",
    nextChangeDay: null,
  });
});

test("neither time nor a visit moves someone who has left", () => {
  const query = { from: { day: MONDAY + 10, state: "left" }, through: MONDAY + 900 };
  const timelineAfterLeaving = forecaster.customer(range(MONDAY, 9, 7)).churn(query);
  expect(timelineAfterLeaving).toEqual({ transitions: [], state: "left", nextChangeDay: null });
});
