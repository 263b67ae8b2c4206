import { CustomerForecast, type StoreContext } from "./customer-forecast.js";
import type { Day } from "./day.js";
import { DayLayer } from "./day-layer/day-layer.js";
import { ALWAYS_OPEN, OpenDays, type ShopCalendar } from "./open-days.js";
import { NO_GAPS } from "./population.js";
import { Prior } from "./posterior.js";
import { readModel, type SavedModel, type StoreModel } from "./store-model.js";

export interface Forecaster {
  readonly model: StoreModel;
  /** The 10th, 50th and 90th percentile of the first gap, among those who come back. */
  readonly secondVisitDays: { low: number; median: number; high: number };
  /** Takes at least one visit day, sorted and distinct. */
  customer(visitDays: readonly Day[]): CustomerForecast;
}

/** Does once the work that a store's customers share. Keep it for as long as the model and the calendar stand. */
export function createForecaster(saved: SavedModel, calendar: ShopCalendar = ALWAYS_OPEN): Forecaster {
  const model = readModel(saved);
  if (!model) {
    throw new RangeError(
      `This release cannot read that model (version ${saved.version ?? 1}). Fit it again with fitStore.`,
    );
  }
  const prior = new Prior(model.population);
  const store: StoreContext = {
    model,
    prior,
    open: new OpenDays([...model.closedDays, ...calendar.closedDays]),
    holidays: new Set(calendar.holidays),
    dayLayer: model.days && new DayLayer(model.days),
  };
  const newcomer = prior.given(NO_GAPS);
  // Everyone whose only visit was on the same day has the same forecast.
  const oneTimers = new Map<Day, CustomerForecast>();
  return {
    model,
    secondVisitDays: { ...newcomer.window, median: newcomer.wholeGapQuantile(0.5) },
    customer(visitDays: readonly Day[]): CustomerForecast {
      if (visitDays.length !== 1) return new CustomerForecast(visitDays, store);
      const [day] = visitDays;
      const shared = oneTimers.get(day) ?? new CustomerForecast([day], store);
      oneTimers.set(day, shared);
      return shared;
    },
  };
}
