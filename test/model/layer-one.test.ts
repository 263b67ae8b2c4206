import fc from "fast-check";
import jStat from "jstat";
import { describe, expect, test } from "vitest";
import { PopulationLikelihood } from "../../src/model/fit/population-fit.js";
import { createForecaster, fitStore, LAYER_ONE_ONLY, presetModel, simulateShop } from "../../src/model/index.js";
import { RhythmTable } from "../../src/model/population.js";
import { presetParameters, REGULARITIES } from "../../src/model/presets.js";
import { MONDAY, range, sum } from "./shops.js";

test("a gap's survival is the regularised incomplete beta", () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  const cases = fc.record({
    m: fc.constantFrom(...REGULARITIES),
    r: between(0.2, 10),
    count: fc.nat(60),
    rate: between(1, 5000),
    t: between(0.5, 400),
  });
  fc.assert(
    fc.property(cases, ({ m, r, count, rate, t }) => {
      const survival = new RhythmTable({ m, weight: 1, r, alpha: 1 }).survival(count, rate, t);
      expect(survival).toBeCloseTo(jStat.ibeta(rate / (rate + m * t), r + m * count, m), 5);
    }),
    { seed: 1, numRuns: 500 },
  );
});

describe("the likelihood", () => {
  const gaps = { count: 3, sum: 40, logSum: Math.log(10 * 12 * 18) };
  const groups = [{ gaps, openGap: 25, size: 2 }];

  test("is MBG/NBD's when every customer has a regularity of 1", () => {
    const [r, alpha, a, b, x, lastVisit, age] = [0.525, 43, 0.891, 1.614, 3, 40, 65];
    const rates = Math.exp(jStat.gammaln(r + x) - jStat.gammaln(r)) * alpha ** r;
    const stayed = Math.exp(jStat.betaln(a, b + x + 1) - jStat.betaln(a, b)) / (alpha + age) ** (r + x);
    const left = Math.exp(jStat.betaln(a + 1, b + x) - jStat.betaln(a, b)) / (alpha + lastVisit) ** (r + x);
    const likelihood = new PopulationLikelihood({
      r,
      alpha,
      a,
      b,
      rPower: 0,
      cyclePower: 0,
      regularities: [{ m: 1, weight: 1 }],
    });
    expect(likelihood.of(groups, false).value).toBeCloseTo(2 * Math.log(rates * (stayed + left)), 7);
  });

  test("has the slopes that it reports", () => {
    const at = { ...presetParameters("retail"), cyclePower: -0.2, rPower: 0.1 };
    const of = (change) => new PopulationLikelihood({ ...at, ...change }).of(groups, false);
    const up = Math.exp(1e-5);
    const reweighted = at.regularities.map(({ m, weight }, k) => ({
      m,
      weight: (weight * (k === 0 ? up : 1)) / (1 + at.regularities[0].weight * (up - 1)),
    }));
    const changes = [
      { r: at.r * up, alpha: at.alpha * up },
      { alpha: at.alpha * up },
      { a: at.a * up },
      { b: at.b * up },
      { cyclePower: at.cyclePower + 1e-5 },
      { rPower: at.rPower + 1e-5 },
      { regularities: reweighted },
    ];
    const { value, gradient } = of({});
    for (const [index, change] of changes.entries()) {
      expect(gradient[index]).toBeCloseTo((of(change).value - value) / 1e-5, 2);
    }
  });
});

describe.each([
  { name: "regular", r: 6, alpha: 240, alphaPower: -0.1, a: 0.8, b: 4, weights: { 2: 0.3, 16: 0.7 } },
  { name: "irregular", r: 2.5, alpha: 80, alphaPower: -0.2, a: 1.2, b: 5, weights: { 1: 0.7, 4: 0.3 } },
])("a simulated store of $name customers", ({ weights, ...truth }) => {
  const regularities = Object.entries(weights).map(([m, weight]) => ({ m: Number(m), weight }));
  const options = { ...LAYER_ONE_ONLY, ...truth, regularities, trade: "retail", start: MONDAY, seed: 2 };
  const { customers, end } = simulateShop({ ...options, customers: 5000, days: 900 });
  const model = fitStore({ histories: customers.map(({ days }) => days), asOf: end, layerOneOnly: true });
  const forecaster = createForecaster(model);

  test("gives back its parameters", () => {
    const { rhythms, leaving } = model.population;
    const expectNear = (found, known, share) => expect(Math.abs(found / known - 1)).toBeLessThan(share);
    expectNear(leaving.a, truth.a, 0.25);
    expectNear(leaving.a / (leaving.a + leaving.b), truth.a / (truth.a + truth.b), 0.1);
    for (const { m, weight } of regularities) {
      const rhythm = rhythms.find((candidate) => candidate.m === m);
      expect(Math.abs(rhythm.weight - weight)).toBeLessThan(0.1);
      expectNear(rhythm.r, truth.r, 0.2);
      expectNear(rhythm.alpha / rhythm.r, (truth.alpha * m ** truth.alphaPower) / truth.r, 0.1);
    }
  });

  test("has 95% of true cycles inside their intervals, and about as many active as have not left", () => {
    const covered = customers.filter(({ days, truth: { rate } }) => {
      const { low, high } = forecaster.customer(days).cycle;
      return low <= 1 / rate && 1 / rate <= high;
    });
    expect(Math.abs(covered.length / customers.length - 0.95)).toBeLessThan(0.015);
    const active = sum(customers.map(({ days }) => forecaster.customer(days).active(end)));
    const ratio = active / customers.filter((customer) => !customer.truth.left).length;
    // The forecast allows for pauses, which these customers never take.
    expect(ratio).toBeGreaterThan(0.97);
    expect(ratio).toBeLessThan(1.1);
  });

  test("has 80% of next gaps inside their windows, and a little more for rounding", () => {
    const early = customers.filter(({ days }) => days.length > 3 && days[2] < end - 400);
    const inside = early.filter(({ days }) => {
      const { low, high } = forecaster.customer(days.slice(0, 3)).window;
      return days[3] - days[2] >= low && days[3] - days[2] <= high;
    });
    expect(Math.abs(inside.length / early.length - 0.82)).toBeLessThan(0.035);
  });

  test("knows when half of second visits have come", () => {
    const firstGaps = customers.filter(({ days }) => days.length > 1 && days[0] < end - 400);
    const shareBy = (day) => firstGaps.filter(({ days }) => days[1] - days[0] <= day).length / firstGaps.length;
    const { low, median, high } = forecaster.secondVisitDays;
    expect([low, median, high].map(shareBy)).toEqual([0.1, 0.5, 0.9].map((share) => expect.closeTo(share, 1)));
  });
});

test("a preset answers with its trade's cycle, or the owner's", () => {
  const cycleOf = (options) => createForecaster(presetModel(options)).customer([MONDAY]).cycle.days;
  expect(cycleOf({ trade: "cafe" })).toBeCloseTo(7, 1);
  expect(cycleOf({ trade: "salon" })).toBeCloseTo(42, 1);
  expect(cycleOf({ trade: "salon", usualCycleDays: 20 })).toBeCloseTo(20, 1);
  expect(cycleOf({ kind: "classic", usualCycleDays: 20 })).toBeCloseTo(20, 1);
  expect(() => presetModel({ usualCycleDays: 0 })).toThrow("positive number");
});

test("a short log in which everyone is still coming does not conclude that nobody leaves", () => {
  const histories = range(0, 14).map((offset) => range(MONDAY + (offset % 7), 4, 7));
  const forecaster = createForecaster(fitStore({ histories, asOf: MONDAY + 28 }));
  expect(forecaster.model.source).toBe("fitted");
  expect(forecaster.customer(histories[0]).active(MONDAY + 200)).toBeLessThan(0.5);
});
