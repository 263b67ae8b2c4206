import type { Day } from "./day.js";
import type { DayModel } from "./day-layer.js";
import type { SamplerReport } from "./fit/classic-prior.js";
import type { Population } from "./population.js";
import { type ClassicPrior, classicPopulation, populationOf, presetParameters, type Trade } from "./presets.js";

export type ModelKind = "default" | "classic";

/** All that was learnt of one store, as plain JSON. */
export interface StoreModel {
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
  return { kind, source: "preset", population, days: null, closedDays: [], sampler: null };
}
