import { describe, expect, test } from "vitest";
import { splitRHat } from "../../src/model/fit/classic-prior.js";
import { createForecaster, fitStore } from "../../src/model/index.js";
import { Prior } from "../../src/model/posterior.js";
import { classicPopulation } from "../../src/model/presets.js";
import { createRandom } from "../../src/model/random.js";
import { daysFromGaps, MONDAY, range } from "./shops.js";

const classicPrior = { shape: 1.33, scale: 0.03 };

describe("the classic model with k = 1.33 and θ = 0.03", () => {
  test.each([
    { n: 10, gap: 18, cycle: [19.3966, 20.6518, 11.3366, 37.271], next: [0.4772, 13.4588, 82.0994] },
    { n: 56, gap: 4.32, cycle: [4.8293, 4.8864, 3.7658, 6.3337], next: [0.1216, 3.3481, 18.2933] },
  ])("gives SciPy's values after $n gaps of $gap days", ({ n, gap, cycle, next }) => {
    const posterior = new Prior(classicPopulation(classicPrior)).given({ count: n, sum: n * gap, logSum: 0 });
    const { days, low, high } = posterior.cycle;
    const toFourPlaces = (value) => Number(value.toFixed(4));
    expect([days, posterior.mixture.meanCycle, low, high].map(toFourPlaces)).toEqual(cycle);
    expect([0.025, 0.5, 0.975].map((share) => toFourPlaces(posterior.mixture.gapQuantile(share)))).toEqual(next);
  });

  test("filters at 14 days, and believes that nobody leaves", () => {
    const forecaster = createForecaster(fitStore({ histories: [], asOf: MONDAY, kind: "classic", classicPrior }));
    const tenGaps = forecaster.customer(range(MONDAY, 11, 18));
    expect(tenGaps.isEligible()).toBe(true);
    expect(tenGaps.isEligible(12.9)).toBe(false);
    expect(forecaster.customer(range(MONDAY, 9, 18)).isEligible()).toBe(false);
    expect(forecaster.customer([MONDAY]).isEligible(1e9)).toBe(false);
    expect(tenGaps.active(MONDAY + 5000)).toBe(1);
  });
});

describe("the Metropolis–Hastings sampler", () => {
  const random = createRandom(5);
  const histories = range(0, 800).map(() => {
    const rate = random.gamma(3, 150);
    const gaps = range(0, 8).map(() => Math.max(1, Math.round(random.gamma(1, rate))));
    return daysFromGaps(MONDAY, gaps);
  });
  const fit = () => fitStore({ histories, asOf: MONDAY + 1e5, kind: "classic" });
  const model = fit();

  test("finds the prior that made the gaps, with chains that mix", () => {
    const [{ r, alpha }] = model.population.rhythms;
    expect(r / 3).toBeCloseTo(1, 0.6);
    expect(alpha / r / 50).toBeCloseTo(1, 1);
    expect(model.sampler.acceptanceRate).toBeCloseTo(0.35, 1);
    expect(model.sampler.rHat).toBeLessThan(1.05);
  });

  test("is seeded", () => {
    expect(fit()).toEqual(model);
  });

  test("R-hat shows chains that disagree, or that drift", () => {
    const noise = (centre) => range(0, 200).map(() => centre + random.normal());
    expect(splitRHat([noise(0), noise(0)])).toBeLessThan(1.03);
    expect(splitRHat([noise(0), noise(3)])).toBeGreaterThan(1.5);
    expect(splitRHat([range(0, 200), range(0, 200)])).toBeGreaterThan(1.5);
  });
});
