import type { PopulationParameters } from "../presets.js";
import { type Evaluation, maximise, withNormalPrior } from "./maximise.js";
import {
  A,
  B,
  type CustomerGroup,
  CYCLE,
  CYCLE_POWER,
  PopulationLikelihood,
  R,
  R_POWER,
  WEIGHTS,
} from "./population-likelihood.js";

const PRIOR_SDS = [1, 1.5, 0.75, 0.75, 0.5, 0.3];
const WEIGHT_PRIOR_SD = 1.5;
const NO_PRIOR_SD = 1e3;

function toPoint({ r, alpha, a, b, cyclePower, rPower, regularities }: PopulationParameters): Float64Array {
  const logits = regularities.map(({ weight }): number => Math.log(weight));
  return Float64Array.from([...[r, alpha / r, a, b].map(Math.log), cyclePower, rPower, ...logits]);
}

function fromPoint(point: Float64Array, like: PopulationParameters): PopulationParameters {
  const odds = point.slice(WEIGHTS).map(Math.exp);
  const total = odds.reduce((sum: number, value: number): number => sum + value);
  return {
    r: Math.exp(point[R]),
    alpha: Math.exp(point[R] + point[CYCLE]),
    a: Math.exp(point[A]),
    b: Math.exp(point[B]),
    cyclePower: point[CYCLE_POWER],
    rPower: point[R_POWER],
    regularities: like.regularities.map(({ m }, index: number) => ({ m, weight: odds[index] / total })),
  };
}

/**
 * Fits layer 1 by marginal likelihood, the open gaps included, from `preset` and under weak priors centred on it.
 * With one regularity of 1 and no priors this is MBG/NBD (Batislam, Denizel and Filiztekin, 2007).
 */
export function fitPopulation(
  groups: readonly CustomerGroup[],
  preset: PopulationParameters,
  { priors = true }: { priors?: boolean } = {},
): PopulationParameters {
  const start = toPoint(preset);
  const sds = start.map((_: number, i: number): number => (priors ? (PRIOR_SDS[i] ?? WEIGHT_PRIOR_SD) : NO_PRIOR_SD));
  const objective = (point: Float64Array, withInformation: boolean): Evaluation =>
    new PopulationLikelihood(fromPoint(point, preset)).of(groups, withInformation);
  const search = { tolerance: priors ? 0.01 : 1e-10, newtonSteps: 4, longestStep: 1 };
  return fromPoint(maximise(withNormalPrior(objective, start, sds), start, search), preset);
}
