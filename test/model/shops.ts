import fc from "fast-check";
import { createForecaster, fitStore, parseDay, simulateShop } from "../../src/model/index.js";

export const MONDAY = parseDay("2026-01-05");

export const range = (from, count, step = 1) => Array.from({ length: count }, (_, index) => from + index * step);
export const sum = (values) => values.reduce((a, b) => a + b, 0);

export function daysFromGaps(first, gaps) {
  const days = [first];
  for (const gap of gaps) days.push(days.at(-1) + gap);
  return days;
}

/** A simulated year, with its fitted model. */
export function fittedShop(trade, { calendar = undefined, ...options } = {}) {
  const shop = simulateShop({ trade, customers: 700, days: 364, start: MONDAY, seed: 1, ...options });
  const histories = shop.customers.map(({ days }) => days);
  const model = fitStore({ histories, asOf: shop.end, calendar });
  return { ...shop, histories, model, forecaster: createForecaster(model, calendar) };
}

/** Histories that mix short, long and very long gaps. */
export const anyHistory = fc
  .array(fc.oneof(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 1, max: 60 }), fc.integer({ min: 1, max: 500 })), {
    maxLength: 12,
  })
  .map((gaps) => daysFromGaps(MONDAY, gaps));
