import type { Day } from "./day.js";
import { matchesInputs } from "./day-layer/coefficients.js";
import type { DayModel } from "./day-layer/day-layer.js";
import type { SamplerReport } from "./fit/classic-prior.js";
import type { Population } from "./population.js";
import { type ClassicPrior, classicPopulation, populationOf, presetParameters, type Trade } from "./presets.js";
import { sum } from "./statistics.js";

export type ModelKind = "default" | "classic";

/** Raise it when a stored number changes its meaning, and have `readModel` upgrade or decline the earlier version. */
export const MODEL_VERSION = 2;

/** All that was learnt of one store, as plain JSON. */
export interface StoreModel {
  version: typeof MODEL_VERSION;
  kind: ModelKind;
  /** "preset" while the store has too few visits to fit; "given" for a classic prior that the caller chose. */
  source: "fitted" | "preset" | "given";
  /** Layer 1. */
  population: Population;
  /** Layer 2; null in the classic model and in a preset. */
  days: DayModel | null;
  /** Empty days inside the log that were taken as closures. */
  closedDays: Day[];
  /** How the sampler fared, for a fitted classic model. */
  sampler: SamplerReport | null;
}

export interface PresetOptions {
  trade?: Trade;
  /** The owner's own "usually every N days", in place of the trade's. */
  usualCycleDays?: number;
  kind?: ModelKind;
}

export function presetClassicPrior({ trade, usualCycleDays }: PresetOptions): ClassicPrior {
  const { r, alpha } = presetParameters(trade, usualCycleDays);
  return { shape: r, scale: 1 / alpha };
}

/** The model of a store that has no visits yet. */
export function presetModel(options: PresetOptions = {}): StoreModel {
  const { trade, usualCycleDays, kind = "default" } = options;
  if (usualCycleDays !== undefined && !(usualCycleDays > 0 && Number.isFinite(usualCycleDays))) {
    throw new RangeError("The usual cycle must be a positive number of days.");
  }
  const population =
    kind === "classic"
      ? classicPopulation(presetClassicPrior(options))
      : populationOf(presetParameters(trade, usualCycleDays));
  return { version: MODEL_VERSION, kind, source: "preset", population, days: null, closedDays: [], sampler: null };
}

/** What release 0.1 stored: no version, and layer 2's coefficients in one list. */
interface FirstModel extends Omit<StoreModel, "version" | "days"> {
  version?: undefined;
  days: { traffic: DayModel["traffic"]; coefficients: number[] } | null;
}

export type SavedModel = StoreModel | FirstModel;

/** The inputs in that list, and how many coefficients each had. It describes stored data, so it must never change. */
const FIRST_ORDER: readonly (readonly [name: string, size: number])[] = [
  ["constant", 1],
  ["hazard", 1],
  ["active", 1],
  ["pausing", 1],
  ["holiday", 1],
  ["level", 2],
  ["storeWeekday", 1],
  ["ownWeekday", 1],
  ["loyalWeekday", 1],
  ["nearWeekday", 1],
  ["wholeWeeks", 1],
  ["weekCount", 8],
  ["nearlyWholeWeeks", 1],
  ["faded", 3],
  ["oneTime", 1],
  ["oneTimeHazard", 1],
  ["oneTimeEarly", 1],
  ["oneTimeLogAway", 1],
  ["oneTimeAway", 11],
  ["visits", 1],
  ["secondVisit", 1],
  ["tenure", 1],
  ["early", 1],
  ["logAway", 1],
  ["away", 11],
  ["lateness", 8],
  ["sameGap", 1],
  ["closeGap", 1],
  ["likeGap", 1],
  ["doubleGap", 1],
];

function upgradeFirstModel({ days, ...rest }: FirstModel): StoreModel | null {
  if (!days) return { ...rest, version: MODEL_VERSION, days: null };
  if (days.coefficients.length !== sum(FIRST_ORDER.map(([, size]) => size))) return null;
  const unnamed = [...days.coefficients];
  const coefficients = Object.fromEntries(FIRST_ORDER.map(([name, size]) => [name, unnamed.splice(0, size)]));
  return { ...rest, version: MODEL_VERSION, days: { traffic: days.traffic, coefficients } };
}

/** A saved model in today's form. Null if it cannot be read for certain, as when a later release saved it. */
export function readModel(saved: SavedModel): StoreModel | null {
  const model = saved.version === undefined ? upgradeFirstModel(saved) : saved;
  if (model?.version !== MODEL_VERSION) return null;
  return !model.days || matchesInputs(model.days.coefficients) ? model : null;
}
