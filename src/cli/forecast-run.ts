import { once } from "node:events";
import type { LoggedCustomer } from "../files/visit-log.js";
import { OUTLOOK_DAYS } from "../model/customer-forecast.js";
import { type Day, formatDay } from "../model/day.js";
import { fitStore } from "../model/fit/fit-store.js";
import { createForecaster } from "../model/forecaster.js";
import { ALWAYS_OPEN, countThrough } from "../model/open-days.js";
import { Refusal } from "../platform/errors.js";
import { loadVisitLog, warn } from "./file-options.js";
import type { ForecastOptions } from "./forecast.js";
import { type ForecastRow, forecastRows, type Outlook } from "./forecast-rows.js";
import { describeModel, forecastText } from "./forecast-text.js";
import { calendarOf, spanOf } from "./log-calendar.js";

const CHUNK_LENGTH = 1 << 16;

function seenBefore(customers: readonly LoggedCustomer[], asOf: Day): LoggedCustomer[] {
  return customers
    .filter(({ days }: LoggedCustomer): boolean => days[0] < asOf)
    .map((customer: LoggedCustomer): LoggedCustomer => {
      const { key, days, spend } = customer;
      const count = countThrough(days, asOf - 1);
      return count === days.length ? customer : { key, days: days.slice(0, count), spend: spend.slice(0, count) };
    });
}

/** Writes the array piece by piece, waiting for a slow reader rather than holding it all. */
async function printRows(rows: Iterable<ForecastRow>): Promise<void> {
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

export async function runForecast(file: string, options: ForecastOptions): Promise<void> {
  if (options.prior && options.model !== "classic") throw new Refusal("--prior needs --model classic.");
  const log = await loadVisitLog(file, options);
  const { first, last } = spanOf(log.customers);
  const asOf = options.asOf ?? last + 1;
  const customers = seenBefore(log.customers, asOf);
  const skipped = log.customers.length - customers.length;
  if (skipped > 0) warn(`Customers skipped, having no visit before ${formatDay(asOf)}: ${skipped}.`);

  const calendar = customers.length > 0 ? await calendarOf(options.country, first, asOf + OUTLOOK_DAYS) : ALWAYS_OPEN;
  const model = fitStore({
    histories: customers.map(({ days }: LoggedCustomer): Day[] => days),
    asOf,
    calendar,
    kind: options.model,
    trade: options.trade,
    usualCycleDays: options.usualCycle,
    classicPrior: options.prior,
  });
  const note = describeModel(model);
  if (note && customers.length > 0) console.error(note);

  const rows = forecastRows(customers, createForecaster(model, calendar), asOf, options.cutoff);
  if (options.json) await printRows(rows);
  else console.log(forecastText(rows, asOf, options.all ?? false));
}
