import { describe, expect, test } from "vitest";
import { createForecaster, describeReason, fitStore, simulateShop, weekdayOf } from "../../src/model/index.js";
import { daysFromGaps, fittedShop, MONDAY, range, sum } from "./shops.js";

describe.each(["cafe", "salon"])("on the days after a simulated %s's cut-off", (trade) => {
  const { customers } = simulateShop({ trade, customers: 2500, days: 400, start: MONDAY, seed: 4 });
  const histories = customers.map(({ days }) => days);
  const asOf = MONDAY + 300;
  const model = fitStore({ histories, asOf });

  function judge(judged) {
    const forecaster = createForecaster(judged);
    const total = { logLikelihood: 0, expectedReturns: 0, returns: 0, expectedVisits: 0, visits: 0 };
    for (const days of histories.filter(([first]) => first < asOf)) {
      const later = days.filter((day) => day >= asOf);
      const customer = forecaster.customer(days.slice(0, days.length - later.length));
      const chances = customer.nextVisitByDay(asOf, 28);
      total.logLikelihood += Math.log(chances[later[0] - asOf] ?? 1 - sum(chances));
      total.expectedReturns += sum(chances);
      total.returns += Number(later[0] < asOf + 28);
      total.expectedVisits += customer.expectedVisits(asOf, 90);
      total.visits += later.filter((day) => day < asOf + 90).length;
    }
    return total;
  }
  const both = judge(model);

  test("layer 2 forecasts better than layer 1 alone", () => {
    expect(both.logLikelihood - judge({ ...model, days: null }).logLikelihood).toBeGreaterThan(20);
  });

  test("about as many return, and as many visits are made, as were expected", () => {
    expect(Math.abs(both.expectedReturns / both.returns - 1)).toBeLessThan(0.1);
    expect(Math.abs(both.expectedVisits / both.visits - 1)).toBeLessThan(0.1);
  });
});

describe("a salon that is shut on Sundays and Mondays", () => {
  const { forecaster, end, model } = fittedShop("salon");
  const saturdays = range(end - 2 - 5 * 35, 6, 35);
  const customer = forecaster.customer(saturdays);

  test("expects a five-weekly Saturday customer on the fifth Saturday, and says so", () => {
    const chances = customer.nextVisitByDay(end, 60);
    expect(end + chances.indexOf(Math.max(...chances))).toBe(saturdays.at(-1) + 35);
    expect(describeReason(customer.reason)).toBe("about every 5 weeks, usually on Saturday");
  });

  test("expects nobody on its days off, even months after the fit, without calling them closures", () => {
    const later = forecaster.customer(saturdays.map((day) => day + 140));
    const chances = later.nextVisitByDay(end + 140, 70);
    expect(sum(chances)).toBeGreaterThan(0.75);
    expect(sum(chances.filter((_, index) => [0, 6].includes(weekdayOf(end + index))))).toBeLessThan(0.005);
    expect(model.closedDays.length).toBeLessThan(7);
  });
});

test("a shop that was shut on past holidays is expected to be shut on the next", () => {
  const holidays = range(MONDAY + 10, 14, 30);
  const calendar = { closedDays: [], holidays };
  const { forecaster, end } = fittedShop("cafe", { closedDays: holidays, calendar });
  const holiday = holidays.find((day) => day > end + 1);
  const chanceOn = (day) => forecaster.customer(daysFromGaps(day - 32, [1, 4, 2, 7, 3, 1, 5, 2, 4])).hazard(day);
  expect(chanceOn(holiday)).toBeLessThan(chanceOn(holiday + 7) / 20);
});

test("a model is the same after a trip through JSON, and the same when fitted again", () => {
  const { model, histories, end } = fittedShop("restaurant");
  expect(JSON.parse(JSON.stringify(model))).toEqual(model);
  expect(fitStore({ histories, asOf: end })).toEqual(model);
});
