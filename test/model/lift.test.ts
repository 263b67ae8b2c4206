import { describe, expect, it } from "vitest";
import { liftReport } from "../../src/model/index.js";
import { looksThroughChanges, SHARE_CHANGES } from "./lift-rounds-trial.js";
import { alwaysCovered, everTold, textedCustomers, weeklyLooks } from "./lift-trial.js";

const options = { margin: 0.5, holdoutShare: 0.1 };
const usual = { days: 90, cost: 0, expectedVisits: 10, cycleDays: 9, visitsBefore: 10 };
const group = (size, heldOut, visits, more = {}) =>
  Array.from({ length: size }, (_, index) => {
    const own = visits + (index % 2 ? 1 : -1);
    return { ...usual, heldOut, visits: own, spend: 500 * own, ...more };
  });

describe("the report against the holdout", () => {
  it("totals the extra visits, spend and profit of the texted", () => {
    const report = liftReport([...group(900, false, 12, { cost: 100 }), ...group(100, true, 10)], options);
    expect(report).toMatchObject({ verdict: "pays", visitsVerdict: "more", texted: 900, heldOut: 100, cost: 90_000 });
    expect(report.extraVisits.value).toBeCloseTo(1800, 6);
    expect(report.lift.value).toBeCloseTo(0.2, 6);
    expect([report.extraSpend.value, report.profit.value]).toEqual([900_000, 360_000]);
  });

  it("tells more visits apart from a profit", () => {
    const rows = (visits, cost) => [...group(900, false, visits, { cost }), ...group(100, true, 10)];
    expect(liftReport(rows(12, 900), options)).toMatchObject({ visitsVerdict: "more", profitVerdict: "loses" });
    expect(liftReport(rows(12, 500), options)).toMatchObject({ verdict: "more", profitVerdict: "too-early" });
    expect(liftReport(rows(8, 0), options)).toMatchObject({ visitsVerdict: "fewer", profitVerdict: "loses" });
  });

  it("is not misled by a holdout that happens to hold fewer frequent customers", () => {
    const frequent = { expectedVisits: 30, visitsBefore: 30, cycleDays: 3 };
    const rows = [
      ...group(450, false, 10),
      ...group(450, false, 30, frequent),
      ...group(80, true, 10),
      ...group(20, true, 30, frequent),
    ];
    const { extraVisits, verdict } = liftReport(rows, options);
    expect(Math.abs(extraVisits.value)).toBeLessThan(10);
    expect(verdict).toBe("too-early");
  });

  it("compares within each round, so a busy season under a larger holdout is no effect", () => {
    const busy = [...group(100, false, 20), ...group(100, true, 20)];
    const quiet = [...group(900, false, 10, { round: 1 }), ...group(100, true, 10, { round: 1 })];
    const unmatched = group(500, false, 30, { round: 2 });
    const report = liftReport([...busy, ...quiet, ...unmatched], options);
    expect(report).toMatchObject({ texted: 1000, heldOut: 200, waiting: 500 });
    expect(report.extraVisits.value).toBeCloseTo(0, 6);
  });

  it("waits a cycle for each customer, and for enough of them", () => {
    const rows = [...group(900, false, 12), ...group(19, true, 10), ...group(50, true, 1, { days: 40, cycleDays: 45 })];
    expect(liftReport(rows, options)).toMatchObject({ verdict: "too-early", heldOut: 19, waiting: 50, profit: null });
    expect(liftReport([], options).verdict).toBe("too-early");
    expect(liftReport(group(900, false, 12), { ...options, holdoutShare: 0 }).verdict).toBe("no-holdout");
  });

  it("stays finite when nobody came and nothing was known", () => {
    const nothing = { visits: 0, spend: 0, expectedVisits: 0, visitsBefore: 0, cycleDays: null };
    const report = liftReport([...group(50, false, 0, nothing), ...group(50, true, 0, nothing)], options);
    expect(report).toMatchObject({ verdict: "too-early", extraVisits: { value: 0, low: 0, high: 0 }, lift: null });
  });

  it("refuses a margin in percent, and a missing figure", () => {
    expect(() => liftReport([], { ...options, margin: 60 })).toThrow(/from 0 to 1/);
    expect(() => liftReport(group(1, true, 1, { spend: undefined }), options)).toThrow(/Row 1/);
  });
});

describe("simulated shops that look every week", { timeout: 60_000 }, () => {
  const pool = textedCustomers("salon", 5000, 1);
  const shops = (count, size, effect, weeks) =>
    Array.from({ length: count }, (_, seed) => weeklyLooks(pool, size, effect, seed, weeks));

  it("have a known lift inside every interval", () => {
    const covered = shops(30, 500, "more").filter(
      (looks) => looks.at(-1).report.profit && alwaysCovered(looks, "extraVisits") && alwaysCovered(looks, "profit"),
    );
    expect(covered.length).toBeGreaterThanOrEqual(27);
  });

  it.each(Object.entries(SHARE_CHANGES))("are neither biased nor too sure with the shares %s", (_, shares) => {
    const trials = Array.from({ length: 40 }, (_, seed) => looksThroughChanges(pool, 1500, shares, seed, 13));
    const total = (figure) => trials.reduce((sum, looks) => sum + figure(looks.at(-1)), 0);
    const measured = total(({ report }) => report.extraVisits.value) / total(({ truth }) => truth.extraVisits);
    expect(Math.abs(measured - 1)).toBeLessThan(0.15);
    expect(trials.filter((looks) => alwaysCovered(looks, "extraVisits")).length).toBeGreaterThanOrEqual(38);
  });

  it("are seldom told of an effect that is not there", () => {
    expect(shops(30, 500, "none").filter((looks) => everTold(looks, "more", "fewer", "pays")).length).toBeLessThan(3);
  });

  it("are told of 15% more visits within six months, but not of visits brought forward", () => {
    expect(shops(5, 5000, "more", 26).filter((looks) => everTold(looks, "more")).length).toBeGreaterThanOrEqual(4);
    expect(shops(5, 5000, "earlier", 26).filter((looks) => everTold(looks, "more", "pays"))).toEqual([]);
  });
});
