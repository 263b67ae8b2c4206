import fc from "fast-check";
import { expect, test } from "vitest";
import { bestTextDay, createForecaster, weekdayOf } from "../../src/model/index.js";
import { daysFromGaps, fittedShop, MONDAY, range, sum } from "./shops.js";

const salon = fittedShop("salon");
const cafe = fittedShop("cafe");
const isAllowed = () => true;
const today = salon.end - 2;
const saturdays = range(today - 5 * 35, 6, 35);
const regular = salon.forecaster.customer(saturdays);

test("a five-weekly Saturday customer is texted in the days before the fifth Saturday", () => {
  const { day, chance } = bestTextDay(regular, { today, isAllowed });
  expect(range(today + 32, 4)).toContain(day);
  expect(chance).toBeCloseTo(sum(regular.nextVisitByDay(day, 4)), 12);
});

test("a lead time moves the text that much earlier", () => {
  const { day } = bestTextDay(regular, { today, isAllowed });
  expect(bestTextDay(regular, { today, isAllowed, leadDays: 5 }).day).toBe(day - 5);
});

test("a daily regular is left alone for three days", () => {
  const customer = cafe.forecaster.customer(range(today - 59, 60));
  expect(bestTextDay(customer, { today, isAllowed }).day).toBe(today + 3);
});

test("nobody is texted with no day allowed, with no likely day, or for days when the shop is shut", () => {
  expect(bestTextDay(regular, { today, isAllowed: () => false })).toBeNull();
  const erratic = cafe.forecaster.customer(daysFromGaps(today - 400, [5, 200, 10, 185]));
  expect(bestTextDay(erratic, { today, isAllowed })).toBeNull();
  const closedDays = range(today + 25, 21);
  const { day } = bestTextDay(createForecaster(salon.model, { closedDays, holidays: [] }).customer(saturdays), {
    today,
    isAllowed,
  });
  expect(day + 3).toBeGreaterThan(closedDays.at(-1));
});

test("the chosen day keeps the rule, and is chosen again on every day until it comes", () => {
  const steadyHistory = fc
    .tuple(fc.integer({ min: 1, max: 50 }), fc.array(fc.nat(4), { minLength: 2, maxLength: 10 }))
    .map(([cycle, slips]) =>
      daysFromGaps(
        MONDAY + 200,
        slips.map((slip) => cycle + slip),
      ),
    );
  let chosen = 0;
  fc.assert(
    fc.property(
      fc.boolean(),
      steadyHistory,
      fc.nat(6),
      fc.nat(14),
      fc.nat(4),
      (isSalon, days, dayOff, cap, leadDays) => {
        const { forecaster } = isSalon ? salon : cafe;
        const last = days.at(-1);
        const permitted = (day) => weekdayOf(day) !== dayOff && day >= last + cap;
        const ask = (day) => bestTextDay(forecaster.customer(days), { today: day, isAllowed: permitted, leadDays });
        const plan = ask(last);
        if (!plan) return;
        chosen++;
        expect(permitted(plan.day)).toBe(true);
        expect(plan.chance).toBeGreaterThanOrEqual(0.2);
        expect(plan.day - last).toBeGreaterThanOrEqual(Math.max(3, forecaster.customer(days).cycle.days / 2));
        for (let day = last + 1; day <= plan.day; day++) expect(ask(day)).toEqual(plan);
      },
    ),
    { seed: 1 },
  );
  expect(chosen).toBeGreaterThan(50);
});
