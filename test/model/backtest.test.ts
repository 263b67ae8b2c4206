import { describe, expect, it } from "vitest";
import { confusionOf, tryReturn } from "../../src/model/backtest/returns.js";
import { tryChurn } from "../../src/model/backtest/timing.js";
import { backtest, createForecaster, fitStore, parseDay, presetModel, simulateShop } from "../../src/model/index.js";

const start = 20_000;
const { customers, end } = simulateShop({ trade: "restaurant", customers: 900, days: 600, start, seed: 5 });
const histories = customers.map(({ days }) => days);
const report = backtest({ histories });

describe("a backtest", { timeout: 30_000 }, () => {
  it("finds a well-specified shop well forecast", () => {
    expect(report.cutOffs).toHaveLength(6);
    expect(Math.abs(report.forecastOverActual - 1)).toBeLessThan(0.12);
    expect(Math.abs(report.window.coverage - 0.82)).toBeLessThan(0.07);
    expect(report.churn.called).toBeGreaterThan(50);
    expect(report.churn.share).toBeLessThan(0.1);
  });

  it("counts who came, and skips and counts those first seen later", () => {
    for (const { date, scored, skipped, actual } of report.cutOffs) {
      const day = parseDay(date);
      const known = histories.filter((days) => days[0] < day);
      expect([scored, skipped]).toEqual([known.length, 900 - known.length]);
      expect(actual).toBe(known.filter((days) => days.some((visit) => visit >= day && visit < day + 28)).length);
    }
    const total = (values) => values.reduce((a, b) => a + b);
    expect(total(report.calibration.map((bin) => bin.forecasts))).toBe(total(report.cutOffs.map((cut) => cut.scored)));
  });

  it("forecasts the same whatever happens from the cut-off on", () => {
    // Moving the last 28 days' visits to the final day keeps the schedule, and changes all that follows the last cut-off.
    const cutOff = parseDay(report.cutOffs[5].date);
    const moved = histories.map((days) => {
      const past = days.filter((day) => day < cutOff);
      return [...past, ...days.slice(past.length).map((_, index, rest) => end - rest.length + index)];
    });
    expect(moved).not.toEqual(histories);
    expect(backtest({ histories: moved }).cutOffs.map((cut) => cut.expected)).toEqual(
      report.cutOffs.map((cut) => cut.expected),
    );
  });

  it("reaches more customers as the cutoff widens", () => {
    const reach = report.tradeOff.map((row) => row.reach);
    expect(reach).toEqual(reach.toSorted((a, b) => a - b));
    expect(reach[27]).toBeGreaterThan(reach[4]);
  });

  it("hits every time for customers who never miss their week", () => {
    const weekly = Array.from({ length: 30 }, (_, id) =>
      Array.from({ length: 30 }, (_, week) => start + (id % 7) + 7 * week),
    );
    const { window, tradeOff, confusion } = backtest({ histories: weekly });
    expect([window.coverage, tradeOff[27].reach, tradeOff[27].hitRate]).toEqual([1, 1, 1]);
    expect(confusion.interval.eligible).toMatchObject({ accuracy: 1, alwaysYes: 1, specificity: null });
  });

  it("says what a log too short lacks, and answers the shortest from the preset", () => {
    expect(() => backtest({ histories: [] })).toThrow(/there are none/);
    expect(() => backtest({ histories: [[start, start + 54]] })).toThrow(/needs 56 days.*span 55/);
    expect(backtest({ histories: [[start, start + 55]] }).cutOffs).toMatchObject([
      { source: "preset", scored: 1, actual: 1 },
    ]);
  });
});

describe("one customer's trial", () => {
  it("says yes by the classic test while the interval reaches into the days judged", () => {
    // Ten gaps of 18 days under this prior give an interval of 11.3 to 37.3 days.
    const forecaster = createForecaster(
      fitStore({ histories: [], asOf: 0, kind: "classic", classicPrior: { shape: 1.33, scale: 0.03 } }),
    );
    const days = Array.from({ length: 11 }, (_, visit) => 18 * (visit - 10));
    expect(tryReturn([...days, 64], 37, forecaster, 14)).toMatchObject({
      dueByInterval: true,
      eligible: true,
      came: true,
    });
    expect(tryReturn([...days, 66], 38, forecaster, 12)).toMatchObject({
      dueByInterval: false,
      eligible: false,
      came: false,
    });
  });

  it("counts a return against a churn only within 90 days", () => {
    const forecaster = createForecaster(presetModel());
    const churned = forecaster.customer([0]).churn({ through: 400 }).transitions.at(-1).day;
    const period = { from: 1, until: churned + 1, forecaster, logEnd: 1000 };
    expect([89, 90].map((after) => tryChurn([0, churned + after], period))).toEqual([[true], [false]]);
    expect(tryChurn([0], { ...period, logEnd: churned + 89 })).toEqual([]);
  });

  it("is tallied beside always-yes", () => {
    const some = (length, said, came) => Array.from({ length }, () => ({ said, came }));
    const trials = [...some(6, true, true), ...some(1, true, false), ...some(2, false, true), ...some(1, false, false)];
    expect(confusionOf(trials, ({ said }) => said)).toMatchObject({
      sensitivity: 0.75,
      specificity: 0.5,
      accuracy: 0.7,
      alwaysYes: 0.8,
    });
  });
});
