import type { LoggedCustomer } from "../../../files/visit-log.js";
import { FORECAST_DAYS, OUTLOOK_DAYS } from "../../../model/customer-forecast.js";
import { type Day, formatDay } from "../../../model/day.js";
import { fitStore } from "../../../model/fit/fit-store.js";
import { createForecaster } from "../../../model/forecaster.js";
import { ALWAYS_OPEN, countThrough } from "../../../model/open-days.js";
import type { StoreModel } from "../../../model/store-model.js";
import { Refusal } from "../../../platform/errors.js";
import { formatPercent } from "../../../platform/figures.js";
import { calendarOf, loadVisitLog, spanOf } from "../../load-log.js";
import { warn } from "../../output.js";
import type { ForecastOptions } from "./command.js";
import { forecastRows, printRows } from "./rows.js";

function seenBefore(customers: readonly LoggedCustomer[], asOf: Day): LoggedCustomer[] {
  return customers
    .filter(({ days }: LoggedCustomer): boolean => days[0] < asOf)
    .map((customer: LoggedCustomer): LoggedCustomer => {
      const { key, days, spend } = customer;
      const count = countThrough(days, asOf - 1);
      return count === days.length ? customer : { key, days: days.slice(0, count), spend: spend.slice(0, count) };
    });
}

/** What a reader must know of the model before trusting its numbers; null when there is nothing to say. */
function describeModel({ source, sampler, population }: StoreModel): string | null {
  if (source === "preset") {
    return "Too few customers have come back to fit a model, so these are a preset's answers. Set --trade or --usual-cycle.";
  }
  if (!sampler) return null;
  const [{ r, alpha }] = population.rhythms;
  return (
    `Sampled the prior: shape ${r.toPrecision(4)}, scale ${(1 / alpha).toPrecision(4)} ` +
    `(acceptance rate ${formatPercent(sampler.acceptanceRate, 0)}, R-hat ${sampler.rHat.toFixed(3)}).`
  );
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

  const forecaster = createForecaster(model, calendar);
  if (options.json) return printRows(forecastRows(customers, forecaster, asOf, FORECAST_DAYS, options.cutoff));
  const { forecastText, SOON_DAYS } = await import("./text.js");
  const rows = forecastRows(customers, forecaster, asOf, SOON_DAYS, options.cutoff);
  console.log(forecastText(rows, asOf, options.all ?? false));
}
