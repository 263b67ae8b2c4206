import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { matrixReport } from "../../src/model/index.js";
import { Refusal } from "../../src/platform/errors.js";

const near = (values) => values.map((value) => expect.closeTo(value, 7));
const states = ["retained", "dormant", "returned"];
// biome-ignore format: a row for each state
const cycling = { states, matrix: [[0.4, 0.6, 0], [0, 0.9, 0.1], [0.3, 0.7, 0]] };
const lettered = (...matrix) => ({ states: [..."abcd"].slice(0, matrix.length), matrix });

describe("a chain with no absorbing state", () => {
  it("projects by powers of its matrix", () => {
    expect(matrixReport(cycling, { months: 2 }).power.matrix[0]).toEqual(near([0.16, 0.78, 0.06]));
    expect(matrixReport(cycling, { months: 3 }).power.matrix[0]).toEqual(near([0.082, 0.84, 0.078]));
  });

  it("rescales the rest of a what-if's row", () => {
    const report = matrixReport(cycling, { months: 2, whatIf: { from: "retained", to: "retained", chance: 0.5 } });
    expect(report.whatIf.power.matrix[0]).toEqual(near([0.25, 0.7, 0.05]));
    expect(Object.values(report.whatIf.stationary)).toEqual(near([0.05172414, 0.86206897, 0.0862069]));
    expect(report.matrix).toEqual(cycling.matrix);
    expect(report.timeToAbsorption).toBeNull();
  });

  it("has a stationary distribution though it is periodic, or has a state it never returns to", () => {
    expect(matrixReport(lettered([0, 1, 0], [0, 0, 1], [0, 1, 0])).stationary).toEqual({ a: 0, b: 0.5, c: 0.5 });
  });

  it("is left unchanged by a step from its stationary distribution", () => {
    const row = fc
      .array(fc.integer({ min: 1, max: 1000 }), { minLength: 4, maxLength: 4 })
      .map((weights) => weights.map((weight) => weight / weights.reduce((a, b) => a + b)));
    fc.assert(
      fc.property(row, row, row, row, (...matrix) => {
        const shares = Object.values(matrixReport(lettered(...matrix)).stationary);
        const next = shares.map((_, to) => shares.reduce((total, share, from) => total + share * matrix[from][to], 0));
        expect(next).toEqual(near(shares));
        expect(shares.reduce((a, b) => a + b)).toBeCloseTo(1, 9);
      }),
      { seed: 1 },
    );
  });
});

describe("an absorbing chain", () => {
  it("gives the fundamental matrix, the time to absorption and its chances", () => {
    const { matrix } = lettered([0.4, 0.55, 0, 0.05], [0, 0.8, 0.1, 0.1], [0.3, 0.2, 0, 0.5], [0, 0, 0, 1]);
    const report = matrixReport({ states: [...states, "churned"], matrix });
    expect(Object.values(report.fundamental.retained)).toEqual(near([1.96721311, 6.01092896, 0.6010929]));
    expect(Object.values(report.timeToAbsorption)).toEqual(near([8.57923497, 7.54098361, 5.08196721]));
    expect(states.map((state) => report.absorptionChances[state].churned)).toEqual(near([1, 1, 1]));
    expect(report.stationary).toBeNull();
  });

  it("splits a fair gambler between two ends", () => {
    const report = matrixReport(lettered([1, 0, 0, 0], [0.5, 0, 0.5, 0], [0, 0.5, 0, 0.5], [0, 0, 0, 1]));
    expect(Object.values(report.absorptionChances.b)).toEqual(near([2 / 3, 1 / 3]));
    expect(report.absorbing).toEqual(["a", "d"]);
  });

  it("keeps a tiny chance of leaving", () => {
    expect(matrixReport(lettered([1, 1e-18], [0, 1])).timeToAbsorption.a / 1e18).toBeCloseTo(1, 9);
  });
});

describe("a chain with no answer", () => {
  it.each([
    [lettered([1, 0], [0, 1]), /Every state is absorbing/],
    [lettered([0, 1, 0], [1, 0, 0], [0, 0, 1]), /reached from \(a, b\)/],
    [lettered([0, 1, 0, 0], [1, 0, 0, 0], [0, 0, 0, 1], [0, 0, 1, 0]), /\(a, b\) and \(c, d\) never reach/],
  ])("says why", (chain, why) => {
    expect(matrixReport(chain)).toMatchObject({
      stationary: null,
      timeToAbsorption: null,
      notes: [expect.stringMatching(why)],
    });
  });

  it("is refused when rounding would decide it", () => {
    expect(() => matrixReport(lettered([0, 1, 1e-18], [1, 0, 0], [0, 0, 1]))).toThrow(/so seldom/);
  });
});

describe("bad input", () => {
  it.each([
    [null, {}, /"states"/],
    [lettered([0.5, 0.4], [0, 1]), {}, /row of "a" sums to 0.9,/],
    [lettered([1.5, -0.5], [0, 1]), {}, /from "a" to "a" is 1.5/],
    [lettered([1, 0], [0, "1"]), {}, /from "b" to "b" is "1"/],
    [lettered([1], [0, 1]), {}, /square/],
    [{ states: ["a", "b"], matrix: [[1, 0]] }, {}, /each of the 2 states, but has 1/],
    [{ states: ["a", "a"], matrix: [] }, {}, /named twice/],
    [cycling, { months: 0 }, /whole number of months/],
    [cycling, { whatIf: { from: "gone", to: "dormant", chance: 0.1 } }, /no state "gone"/],
    [cycling, { whatIf: { from: "dormant", to: "dormant", chance: 2 } }, /from 0 to 1/],
    [lettered([0, 1], [0, 1]), { whatIf: { from: "b", to: "b", chance: 0.5 } }, /nowhere to go/],
  ])("is refused with its cause", (input, options, cause) => {
    expect(() => matrixReport(input, options)).toThrow(cause);
    expect(() => matrixReport(input, options)).toThrow(Refusal);
  });
});
