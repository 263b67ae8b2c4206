import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { weekdayOf } from "../../src/model/day.js";
import { createRandom } from "../../src/model/random.js";
import { LAYER_ONE_ONLY, simulateShop } from "../../src/model/simulate.js";

const start = 20_000;
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

describe("seeded draws", () => {
  it("start apart for neighbouring seeds", () => {
    const firsts = Array.from({ length: 2000 }, (_, seed) => createRandom(seed).uniform());
    expect(mean(firsts)).toBeCloseTo(0.5, 1);
    expect(mean(firsts.slice(1).map((value, index) => Math.abs(value - firsts[index])))).toBeCloseTo(1 / 3, 1);
  });

  it("have the means of their distributions", () => {
    const random = createRandom(1);
    const meanOf = (draw) => mean(Array.from({ length: 40_000 }, draw));
    expect(meanOf(() => random.gamma(0.5, 4))).toBeCloseTo(0.125, 2);
    expect(meanOf(() => random.beta(1, 3))).toBeCloseTo(0.25, 2);
    expect(meanOf(() => random.dirichlet([2, 0, 6])[2])).toBeCloseTo(0.75, 2);
    expect(meanOf(() => random.pick([1, 0, 3]))).toBeCloseTo(1.5, 1);
  });
});

describe("a simulated shop", () => {
  it("repeats for a seed and differs for another", () => {
    const shop = (seed) => simulateShop({ trade: "cafe", customers: 50, days: 200, start, seed });
    expect(shop(1)).toEqual(shop(1));
    expect(shop(1)).not.toEqual(shop(2));
  });

  it("keeps every visit in order, inside the log and on an open day", () => {
    const closedDays = Array.from({ length: 21 }, (_, index) => start + 40 + index);
    fc.assert(
      fc.property(fc.constantFrom("cafe", "restaurant", "salon", "retail"), fc.nat(), (trade, seed) => {
        const shop = simulateShop({ trade, customers: 40, days: 120, start, seed, closedDays });
        expect(shop.closedDays).toEqual(expect.arrayContaining(closedDays));
        for (const { days, amounts } of shop.customers) {
          expect(days.length).toBeGreaterThan(0);
          expect(amounts.filter((amount) => Number.isInteger(amount) && amount > 0)).toHaveLength(days.length);
          expect(days.every((day, index) => day > (days[index - 1] ?? start - 1) && day < shop.end)).toBe(true);
          expect(days.filter((day) => shop.closedDays.includes(day))).toEqual([]);
        }
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  it("draws layer 1 with the parameters given", () => {
    const given = { r: 400, alpha: 8000, alphaPower: 0, a: 100, b: 300, regularities: [{ m: 4, weight: 1 }] };
    const shop = simulateShop({
      trade: "cafe",
      customers: 8000,
      days: 20_000,
      start,
      seed: 3,
      ...LAYER_ONE_ONLY,
      ...given,
    });
    const gaps = shop.customers.flatMap(({ days }) => days.slice(1).map((day, index) => day - days[index]));
    expect(mean(gaps) / 20).toBeCloseTo(1, 1);
    expect(mean(gaps.map((gap) => (gap - 20) ** 2)) / 100).toBeCloseTo(1, 1);
    expect(mean(shop.customers.map(({ days }) => Number(days.length === 1)))).toBeCloseTo(0.25, 1);
  });

  it("brings customers with a habit back on their weekday", () => {
    const { customers } = simulateShop({ trade: "retail", customers: 2000, days: 700, start, seed: 4, habitShare: 1 });
    const kept = customers.flatMap(({ days, truth }) =>
      days.slice(1).map((day) => Number(weekdayOf(day) === truth.favouriteWeekday)),
    );
    expect(mean(kept)).toBeGreaterThan(0.55);
  });
});
