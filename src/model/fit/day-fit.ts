import { type Day, weekdayOf } from "../day.js";
import { COEFFICIENT_PRIOR, InputRow, nameCoefficients } from "../day-layer/coefficients.js";
import { type DayModel, writeInputs } from "../day-layer/day-layer.js";
import { Absence, Habits, type StoreTraffic } from "../day-layer/habits.js";
import { OpenDays, type ShopCalendar } from "../open-days.js";
import { NO_GAPS, type Population, withGap } from "../population.js";
import { Prior } from "../posterior.js";
import { createRandom, type Random } from "../random.js";
import { sum } from "../statistics.js";
import { LogisticRows } from "./logistic.js";
import { type Evaluation, maximise, withNormalPrior } from "./maximise.js";

/** A shop's week changes slowly; older traffic fades over this many days. */
const TRAFFIC_MEMORY_DAYS = 180;
const MOST_ABSENCES = 20_000;
/** Empty days kept for each visit: as many as this budget allows, within bounds. */
const EMPTY_DAY_BUDGET = 12_000;
const EMPTY_DAYS_A_VISIT = { least: 1, most: 10 };
/** However unlikely a visit is, blocks start from this span and grow only with the time away. */
const FIRST_SPAN = 10;
const SEED = 1;

function trafficOf(visitors: ReadonlyMap<Day, number>, open: OpenDays): StoreTraffic {
  const busyDays = [...visitors.keys()].sort((a: Day, b: Day): number => a - b);
  const [firstDay, lastDay] = [busyDays[0], busyDays[busyDays.length - 1]];
  const visits = [0, 0, 0, 0, 0, 0, 0];
  const days = [0, 0, 0, 0, 0, 0, 0];
  for (let day = firstDay; day <= lastDay; day++) {
    const weight = open.isClosed(day) ? 0 : Math.exp((day - lastDay) / TRAFFIC_MEMORY_DAYS);
    visits[weekdayOf(day)] += weight * (visitors.get(day) ?? 0);
    days[weekdayOf(day)] += weight;
  }
  // One made-up visit for each weekday, at the store's usual pace, keeps every share above zero.
  const daysToAVisit = (sum(days) + 1) / (sum(visits) + 1);
  const rates = visits.map((count: number, weekday: number): number => (count + 1) / (days[weekday] + daysToAVisit));
  return { firstDay, lastDay, weekdayShares: rates.map((rate: number): number => rate / sum(rates)) };
}

/** Turns absences into rows: the day that ends each, and a sample of its empty days, weighted back. */
class DaySampler {
  readonly rows = new LogisticRows();
  private readonly row = new InputRow();

  constructor(
    private readonly open: OpenDays,
    private readonly random: Random,
    private readonly emptyDaysAVisit: number,
  ) {}

  /**
   * One day is drawn from each block of days, and blocks are short where a visit is likely. A block's length depends
   * only on what went before it, never on when the absence ends, so the weights are unbiased.
   */
  add(absence: Absence, nextVisit: Day | undefined): void {
    const { open, row, rows, emptyDaysAVisit } = this;
    const { lastVisit } = absence.habits;
    const emptyDays = open.between(lastVisit, nextVisit === undefined ? absence.traffic.lastDay : nextVisit - 1);
    let daysToAVisit = Infinity;
    for (let start = 0; start < emptyDays; ) {
      const span = Math.min(daysToAVisit, FIRST_SPAN + 2 * start);
      const length = Math.max(1, Math.round(span / emptyDaysAVisit));
      const away = start + Math.floor(this.random.uniform() * length);
      if (away >= emptyDays) break;
      writeInputs(row, absence, open.after(lastVisit, away + 1), away);
      rows.add(row, length, false);
      daysToAVisit = Math.exp(-row.offset);
      start += length;
    }
    if (nextVisit === undefined) return;
    writeInputs(row, absence, nextVisit, emptyDays);
    rows.add(row, 1, true);
  }
}

/** Fits layer 2 on top of a fitted layer 1. `visitors` counts the whole store, even when `histories` is a sample. */
export function fitDays(
  histories: readonly (readonly Day[])[],
  visitors: ReadonlyMap<Day, number>,
  population: Population,
  calendar: ShopCalendar,
): DayModel {
  const holidays = new Set(calendar.holidays);
  // Here a holiday spent shut is an empty day, so that the model learns what to expect of the next one.
  const open = new OpenDays(calendar.closedDays.filter((day: Day): boolean => !holidays.has(day)));
  const traffic = trafficOf(visitors, open);
  const prior = new Prior(population);
  const random = createRandom(SEED);
  const absences = sum(histories.map((days): number => days.length));
  const { least, most } = EMPTY_DAYS_A_VISIT;
  const sampler = new DaySampler(open, random, Math.min(most, Math.max(least, EMPTY_DAY_BUDGET / absences)));

  for (const days of histories) {
    const habits = new Habits(days[0]);
    let gaps = NO_GAPS;
    for (let next = 1; next <= days.length; next++) {
      if (random.uniform() * absences < MOST_ABSENCES) {
        sampler.add(new Absence(traffic, holidays, habits, prior.given(gaps)), days.at(next));
      }
      if (next === days.length) break;
      const gap = open.gap(habits.lastVisit, days[next]);
      gaps = withGap(gaps, gap);
      habits.add(days[next], gap);
    }
  }

  const { means, sds } = COEFFICIENT_PRIOR;
  const likelihood = (point: Float64Array, withInformation: boolean): Evaluation =>
    sampler.rows.likelihood(point, withInformation);
  const search = { tolerance: 0.5, newtonSteps: 1, longestStep: 2 };
  const coefficients = maximise(withNormalPrior(likelihood, means, sds), Float64Array.from(means), search);
  return { traffic, coefficients: nameCoefficients(coefficients) };
}
