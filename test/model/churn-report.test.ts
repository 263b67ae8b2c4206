import { describe, expect, it } from "vitest";
import { firstDayOf } from "../../src/model/chain/moves.js";
import { parseDay } from "../../src/model/day.js";
import { churnReport, movesByMonthlyRule, movesFromTimelines } from "../../src/model/index.js";
import { createRandom } from "../../src/model/random.js";
import { simulateShop } from "../../src/model/simulate.js";

const on = (date) => parseDay(`2025-${date}`);
const asOf = parseDay("2026-01-01");
const spelled = (moves) => moves.map(({ month, from, to, count }) => `${month.slice(5)} ${from}>${to} ${count}`);

describe("the monthly rule", () => {
  it("churns in the sixth dormant month, and starts a new life after", () => {
    const days = ["01-05", "01-20", "02-28", "04-01", "11-30"].map(on);
    expect(spelled(movesByMonthlyRule([{ days, count: 3 }], asOf))).toEqual([
      "01 null>new 3",
      "02 new>retained 3",
      "03 retained>dormant 3",
      "04 dormant>returned 3",
      "05 returned>dormant 3",
      "10 dormant>churned 3",
      "11 churned>new 3",
      "12 new>dormant 3",
    ]);
  });

  it("ends with the membership, and leaves out the unfinished month", () => {
    const histories = [{ days: [on("01-05")], leftOn: on("03-02") }, { days: [on("04-01")] }];
    expect(spelled(movesByMonthlyRule(histories, on("04-30")))).toEqual([
      "01 null>new 1",
      "02 new>dormant 1",
      "03 dormant>left 1",
    ]);
  });

  it("has a stationary distribution only without churn", () => {
    const { customers } = simulateShop({ trade: "cafe", customers: 500, days: 365, start: on("01-01"), seed: 1 });
    const open = churnReport(movesByMonthlyRule(customers, asOf, false), { asOf, rule: "monthly-without-churn" });
    expect(Object.values(open.stationary).reduce((a, b) => a + b)).toBeCloseTo(1, 9);
    expect(open.timeToAbsorption).toBeNull();
    const closed = churnReport(movesByMonthlyRule(customers, asOf), { asOf, rule: "monthly" });
    expect(closed.stationary).toBeNull();
    expect(closed.timeToAbsorption.retained).toBeGreaterThan(closed.timeToAbsorption.dormant);
    expect(closed.history.at(-1).active).toBe(customers.filter(({ days }) => days.at(-1) >= on("12-01")).length);
  });
});

describe("timelines", () => {
  const timeline = [
    { day: on("01-03"), to: "new" },
    { day: on("01-31"), to: "dormant" },
    { day: on("02-01"), to: "returned" },
    { day: on("02-20"), to: "dormant" },
    { day: on("06-20"), to: "churned" },
    { day: on("06-25"), to: "new" },
  ];

  it("count only the state at each month's end", () => {
    expect(spelled(movesFromTimelines([timeline], asOf))).toEqual(["01 null>dormant 1", "06 dormant>new 1"]);
  });

  it("keep churn absorbing when someone is won back", () => {
    const report = churnReport(movesFromTimelines([timeline], on("07-01")), { asOf: on("07-01") });
    expect(report.history.at(-1)).toMatchObject({ counts: { new: 1, dormant: 0, churned: 1 }, wonBack: 1 });
    expect(report.matrix.at(-1)).toEqual([0, 0, 0, 0, 1]);
  });
});

describe("a store's report", () => {
  const states = ["new", "retained", "dormant", "returned", "churned", "left"];
  const truth = [
    [0.2, 0.4, 0.3, 0.05, 0, 0.05],
    [0, 0.7, 0.2, 0.08, 0, 0.02],
    [0, 0.05, 0.6, 0.15, 0.19, 0.01],
    [0, 0.4, 0.3, 0.28, 0, 0.02],
    [0, 0, 0, 0, 1, 0],
    [0, 0, 0, 0, 0, 1],
  ];
  const random = createRandom(2);
  const timelines = Array.from({ length: 12_000 }, (_, customer) => {
    let state = 0;
    return Array.from({ length: 12 - (customer % 12) }, (_, age) => {
      if (age > 0) state = random.pick(truth[state]);
      return { day: firstDayOf(55 * 12 + (customer % 12) + age), to: states[state] };
    });
  });
  const moves = movesFromTimelines(timelines, asOf);
  const report = churnReport(moves, { asOf, whatIf: { from: "dormant", to: "returned", chance: 0.3 } });

  it("recovers a true chain inside its intervals", () => {
    const { low, high } = report.intervals.matrix;
    const missed = truth.flatMap((row, i) => row.filter((chance, j) => chance < low[i][j] || chance > high[i][j]));
    expect(missed.length).toBeLessThanOrEqual(2);
    expect(high[1][1] - low[1][1]).toBeLessThan(0.02);
    expect(report.absorbing).toEqual(["churned", "left"]);
  });

  it("would have projected truly Markov customers well, from the past alone", () => {
    for (const { projectedActive, actualActive } of report.trackRecord) {
      expect(Math.abs(projectedActive / actualActive - 1)).toBeLessThan(0.06);
    }
    const earlier = churnReport(moves, { asOf: on("07-01") });
    expect(earlier.trackRecord).toHaveLength(4);
    expect(report.trackRecord.slice(0, 4)).toEqual(earlier.trackRecord);
  });

  it("projects today's customers, and shows what a change would do", () => {
    const { counts } = report.history.at(-1);
    const total = Object.values(report.projection[10].counts).reduce((a, b) => a + b);
    expect(total).toBeCloseTo(12_000 - counts.churned - counts.left, 6);
    expect(report.projection[0].activeWithArrivals.value - report.projection[0].active.value).toBeCloseTo(1000, 6);
    expect(report.whatIf.projection[5].active.low).toBeGreaterThan(report.projection[5].active.high);
  });

  it("gives no time to churn that only the prior supports", () => {
    expect(churnReport([], { asOf })).toMatchObject({ timeToAbsorption: null, projection: [], history: [] });
    const young = churnReport(moves, { asOf: on("03-01") });
    expect(young).toMatchObject({ timeToAbsorption: null, notes: [expect.stringMatching(/Nobody churned/)] });
  });

  it("refuses moves that skip the first months", () => {
    expect(() => churnReport(moves.slice(1), { asOf })).toThrow(/first month/);
  });
});
