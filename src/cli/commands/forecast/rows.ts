import { once } from "node:events";
import type { LoggedCustomer } from "../../../files/visit-log.js";
import type { ChurnState } from "../../../model/churn-rule.js";
import { type CustomerForecast, OUTLOOK_DAYS } from "../../../model/customer-forecast.js";
import { type Day, formatDay } from "../../../model/day.js";
import type { Forecaster } from "../../../model/forecaster.js";
import type { Cycle } from "../../../model/posterior.js";
import { describeReason } from "../../../model/reason.js";

/** The part of a row that follows from the visit days alone. */
export interface Outlook {
  visitDays: number;
  lastVisit: string;
  cycle: Cycle;
  active: number;
  eligible: boolean;
  state: ChurnState;
  window: { from: string; to: string };
  reason: string;
  preset: boolean;
  expectedVisits: number;
  nextVisitByDay: number[];
}

export interface ForecastRow {
  customer: string;
  /** Over OUTLOOK_DAYS, in the currency's minor unit; null when the log has no amounts. */
  expectedSpend: number | null;
  /** The same object for one-time customers of the same day. */
  outlook: Outlook;
}

const CHUNK_LENGTH = 1 << 16;

function rounded(value: number): number {
  return Math.round(value * 1e6) / 1e6;
}

function memoised<K, V>(compute: (key: K) => V): (key: K) => V {
  const known = new Map<K, V>();
  return (key: K): V => {
    const value = known.get(key) ?? compute(key);
    known.set(key, value);
    return value;
  };
}

function meanSpend(customers: readonly LoggedCustomer[]): number | null {
  let total = 0;
  let days = 0;
  for (const { spend } of customers) {
    for (const amount of spend) {
      total += amount ?? 0;
      days += amount === null ? 0 : 1;
    }
  }
  return days > 0 ? total / days : null;
}

/** One row at a time, so that a large store's forecasts are never all in memory. Each has `horizon` daily chances. */
export function* forecastRows(
  customers: readonly LoggedCustomer[],
  forecaster: Forecaster,
  asOf: Day,
  horizon: number,
  cutoffDays?: number,
): Generator<ForecastRow> {
  const date = memoised(formatDay);
  const outlookOf = (forecast: CustomerForecast): Outlook => {
    const { lastVisit, cycle, window, reason } = forecast;
    return {
      visitDays: forecast.visitDays.length,
      lastVisit: date(lastVisit),
      cycle: { days: rounded(cycle.days), low: rounded(cycle.low), high: rounded(cycle.high) },
      active: rounded(forecast.active(asOf)),
      eligible: forecast.isEligible(cutoffDays),
      state: forecast.state(asOf),
      window: { from: date(lastVisit + window.low), to: date(lastVisit + window.high) },
      reason: describeReason(reason),
      preset: reason.isPreset,
      expectedVisits: rounded(forecast.expectedVisits(asOf, OUTLOOK_DAYS)),
      nextVisitByDay: forecast.nextVisitByDay(asOf, horizon).map(rounded),
    };
  };
  const sharedOutlookOf = memoised(outlookOf);
  const storeSpend = meanSpend(customers);

  for (const customer of customers) {
    const outlook = (customer.days.length === 1 ? sharedOutlookOf : outlookOf)(forecaster.customer(customer.days));
    const spend = storeSpend === null ? null : (meanSpend([customer]) ?? storeSpend);
    const expectedSpend = spend === null ? null : Math.round(spend * outlook.expectedVisits);
    yield { customer: customer.key, expectedSpend, outlook };
  }
}

/** Writes the array piece by piece, waiting for a slow reader rather than holding it all. */
export async function printRows(rows: Iterable<ForecastRow>): Promise<void> {
  const shared = new Map<Outlook, string>();
  let chunk = "[";
  let separator = "";
  for (const { customer, expectedSpend, outlook } of rows) {
    const fields = shared.get(outlook) ?? JSON.stringify(outlook).slice(1, -1);
    if (outlook.visitDays === 1) shared.set(outlook, fields);
    chunk += `${separator}{"customer":${JSON.stringify(customer)},${fields},"expectedSpend":${expectedSpend}}`;
    separator = ",\n";
    if (chunk.length < CHUNK_LENGTH) continue;
    if (!process.stdout.write(chunk)) await once(process.stdout, "drain");
    chunk = "";
  }
  process.stdout.write(`${chunk}]\n`);
}
