import { inferClosedDays } from "../closures.js";
import type { Day } from "../day.js";
import { ALWAYS_OPEN, countThrough, OpenDays, type ShopCalendar } from "../open-days.js";
import { gapsOf, outlasted } from "../population.js";
import { type ClassicPrior, classicPopulation, populationOf, presetParameters } from "../presets.js";
import { createRandom } from "../random.js";
import { type PresetOptions, presetClassicPrior, presetModel, type StoreModel } from "../store-model.js";
import { sampleClassicPrior } from "./classic-prior.js";
import { fitDays } from "./day-fit.js";
import { type CustomerGroup, fitPopulation } from "./population-fit.js";

type History = readonly Day[];

export interface FitOptions extends PresetOptions {
  /** Each customer's visit days, sorted and distinct. */
  histories: readonly History[];
  /** Only earlier days are used. */
  asOf: Day;
  calendar?: ShopCalendar;
  /** For the classic model: use this prior rather than sample one. */
  classicPrior?: ClassicPrior;
  /** Saves time for a caller that needs only cycles, windows and churn states, which layer 2 leaves alone. */
  layerOneOnly?: boolean;
}

const LEAST_REPEAT_CUSTOMERS = 5;
/** A few store-wide numbers gain little from more customers than this. */
const MOST_CUSTOMERS = 6000;
const SEED = 1;

function visitsBefore(histories: readonly History[], asOf: Day): History[] {
  return histories
    .filter((days: History): boolean => days.length > 0 && days[0] < asOf)
    .map(
      (days: History): History => (days[days.length - 1] < asOf ? days : days.slice(0, countThrough(days, asOf - 1))),
    );
}

function byDays(a: History, b: History): number {
  let index = 0;
  while (index < a.length - 1 && index < b.length - 1 && a[index] === b[index]) index++;
  return a[index] - b[index] || a.length - b.length;
}

/** Sorted first, so that no draw depends on the order in which the customers were listed. */
function sampleOf(histories: readonly History[]): readonly History[] {
  const random = createRandom(SEED);
  const share = MOST_CUSTOMERS / histories.length;
  return histories.toSorted(byDays).filter((): boolean => random.uniform() < share);
}

function countVisitors(histories: readonly History[]): Map<Day, number> {
  const visitors = new Map<Day, number>();
  for (const days of histories) for (const day of days) visitors.set(day, (visitors.get(day) ?? 0) + 1);
  return visitors;
}

/** One-time customers who came on the same day are worked out once. */
function groupsOf(histories: readonly History[], open: OpenDays, lastDay: Day): CustomerGroup[] {
  const groups: CustomerGroup[] = [];
  const oneTimers = new Map<Day, CustomerGroup>();
  for (const days of histories) {
    const last = days[days.length - 1];
    let group = days.length === 1 ? oneTimers.get(last) : undefined;
    if (!group) {
      group = { gaps: gapsOf(days, open), openGap: outlasted(open.between(last, lastDay)), size: 0 };
      groups.push(group);
      if (days.length === 1) oneTimers.set(last, group);
    }
    group.size++;
  }
  return groups;
}

function requireFinite(model: StoreModel): StoreModel {
  JSON.stringify(model, (name: string, value: unknown): unknown => {
    if (typeof value !== "number" || Number.isFinite(value)) return value;
    throw new Error(`The store's model could not be fitted: ${name} is ${value}.`);
  });
  return model;
}

/** Learns a store's model from its visits. The same input gives the same model; a fit that is not finite throws. */
export function fitStore(options: FitOptions): StoreModel {
  const { asOf, calendar = ALWAYS_OPEN, classicPrior } = options;
  const preset = presetModel(options);
  if (preset.kind === "classic" && classicPrior) {
    return requireFinite({ ...preset, source: "given", population: classicPopulation(classicPrior) });
  }
  const histories = visitsBefore(options.histories, asOf);
  if (histories.filter((days: History): boolean => days.length > 1).length < LEAST_REPEAT_CUSTOMERS) return preset;

  const sample = sampleOf(histories);
  const visitors = countVisitors(histories);
  // Silence after the log's end may be a closure or a late export, so it must not teach that everyone leaves.
  const lastDay = [...visitors.keys()].reduce((a: Day, b: Day): Day => Math.max(a, b));
  if (preset.kind === "classic") {
    const groups = groupsOf(sample, new OpenDays(calendar.closedDays), lastDay);
    const { prior, sampler } = sampleClassicPrior(groups, presetClassicPrior(options));
    return requireFinite({ ...preset, source: "fitted", population: classicPopulation(prior), sampler });
  }

  const knownOpen = new Set(calendar.openDays);
  const inferClosed = (longest?: number): Day[] =>
    inferClosedDays(visitors, lastDay - 1, longest).filter((day: Day): boolean => !knownOpen.has(day));
  // Nor must a hole in the log, however long, teach that everyone leaves.
  const allClosed = [...inferClosed(Infinity), ...calendar.closedDays];
  const start = presetParameters(options.trade, options.usualCycleDays);
  const population = populationOf(fitPopulation(groupsOf(sample, new OpenDays(allClosed), lastDay), start));
  const days = options.layerOneOnly
    ? null
    : fitDays(sample, visitors, population, { closedDays: allClosed, holidays: calendar.holidays });
  return requireFinite({
    ...preset,
    source: "fitted",
    population,
    days,
    closedDays: inferClosed(),
  });
}
