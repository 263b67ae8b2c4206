import { expect, test } from "vitest";
import { COEFFICIENT_PRIOR, InputRow, LONGEST_ROW } from "../../src/model/day-layer/coefficients.js";
import { createForecaster, presetModel } from "../../src/model/index.js";
import { Store } from "../../src/stores/store.js";
// A simulated café's model as release 0.1 stored it, and the forecasts that release made from it.
import first from "./first-model.json" with { type: "json" };
import { fittedShop } from "./shops.js";

function forecastsBy(model) {
  const forecaster = createForecaster(model, first.calendar);
  return first.forecasts.map(({ days }) => ({
    days,
    nextVisitByDay: forecaster.customer(days).nextVisitByDay(first.asOf, 14),
  }));
}

const upgraded = createForecaster(first.model).model;
const named = upgraded.days.coefficients;
const withCoefficients = (coefficients, model = upgraded) => ({ ...model, days: { ...model.days, coefficients } });

function storeWith(model) {
  const row = {
    id: "s",
    name: "Café",
    zone: "America/Toronto",
    country: "CA",
    settings: {},
    shutDays: [],
    missingDays: [],
    model,
  };
  return new Store(row, null, undefined, Date.parse("2026-07-24"));
}

test("a model stored by release 0.1 gives the forecasts that it gave then", () => {
  const before = structuredClone(first.model);
  // Versions of Node differ in the last bits of a power.
  const expected = first.forecasts.map(({ days, nextVisitByDay }) => ({
    days,
    nextVisitByDay: nextVisitByDay.map((chance) => expect.closeTo(chance, 12)),
  }));
  expect(forecastsBy(first.model)).toEqual(expected);
  expect(first.model).toEqual(before);
  expect(Object.values(named).flat()).toEqual(first.model.days.coefficients);
  expect(storeWith(first.model).forecaster.model).toEqual(upgraded);
});

test("so does one without layer 2", () => {
  const { version, ...unversioned } = presetModel({ trade: "salon" });
  expect(createForecaster(unversioned).model).toEqual({ ...unversioned, version });
});

test("a fit names every coefficient, and survives being stored", () => {
  const { model } = fittedShop("salon", { customers: 100 });
  expect(model.version).toBe(2);
  expect(Object.values(model.days.coefficients).flat()).toHaveLength(COEFFICIENT_PRIOR.means.length);
  expect(forecastsBy(JSON.parse(JSON.stringify(model)))).toEqual(forecastsBy(model));
});

test("the order of the names does not matter, since PostgreSQL does not keep it", () => {
  expect(forecastsBy(withCoefficients(Object.fromEntries(Object.entries(named).reverse())))).toEqual(
    forecastsBy(upgraded),
  );
});

test("an input that is newer than the model has no effect", () => {
  const { pausing: _, ...older } = named;
  expect(forecastsBy(withCoefficients(older))).toEqual(forecastsBy(withCoefficients({ ...named, pausing: [0] })));
});

test.each([
  ["a later version", { ...upgraded, version: 3 }],
  ["an unknown input", withCoefficients({ ...named, weather: [1] })],
  ["an input of another size", withCoefficients({ ...named, level: [0, 0, 0] })],
  ["no version and a list of another length", withCoefficients([...first.model.days.coefficients, 0], first.model)],
])("a model with %s is refused, and a store falls back on its preset", (_, model) => {
  expect(() => createForecaster(model)).toThrow(/cannot read that model/);
  expect(storeWith(model).forecaster.model.source).toBe("preset");
});

test("a row of inputs uses its last slot, and refuses one more", () => {
  const row = new InputRow();
  for (let input = 0; input < LONGEST_ROW; input++) row.add(300 + input, 1);
  expect(row.logit(new Float64Array(400).fill(1, 300))).toBe(LONGEST_ROW);
  expect(() => row.add(399, 1)).toThrow("Raise LONGEST_ROW");
});
