import type { Leaving, Population, Rhythm } from "./population.js";

export const TRADES = ["cafe", "restaurant", "salon", "retail"] as const;
export type Trade = (typeof TRADES)[number];

export const REGULARITIES = [0.5, 1, 2, 4, 8, 16, 64] as const;

/** Layer 1's parameters as the fit sees them. */
export interface PopulationParameters extends Leaving {
  /** At m = 1. Regular customers keep other cycles, and more alike ones, so r and α/r each vary as a power of m. */
  r: number;
  alpha: number;
  rPower: number;
  cyclePower: number;
  regularities: readonly { m: number; weight: number }[];
}

interface Preset extends Leaving {
  /** The median customer's cycle. */
  cycleDays: number;
  r: number;
  /** For each of REGULARITIES. */
  weights: readonly number[];
}

const PRESETS: Record<Trade | "any", Preset> = {
  cafe: { cycleDays: 7, r: 1.5, a: 1, b: 3, weights: [0.25, 0.45, 0.18, 0.07, 0.03, 0.015, 0.005] },
  restaurant: { cycleDays: 28, r: 2.5, a: 1, b: 2.5, weights: [0.15, 0.45, 0.25, 0.09, 0.04, 0.015, 0.005] },
  salon: { cycleDays: 42, r: 6, a: 1, b: 4, weights: [0.03, 0.1, 0.14, 0.2, 0.22, 0.21, 0.1] },
  retail: { cycleDays: 35, r: 2, a: 1, b: 3, weights: [0.18, 0.45, 0.22, 0.09, 0.04, 0.015, 0.005] },
  any: { cycleDays: 21, r: 2, a: 1, b: 3, weights: [0.15, 0.35, 0.2, 0.12, 0.08, 0.07, 0.03] },
};

/** Choi's series, within 0.1% for a shape of 1.5 or more. */
function medianOfGamma(shape: number): number {
  return shape - 1 / 3 + 8 / (405 * shape);
}

/** What is assumed of a store before it has visits: its trade's habits, at the owner's own cycle if they gave one. */
export function presetParameters(trade?: Trade, usualCycleDays?: number): PopulationParameters {
  const { cycleDays, r, a, b, weights } = PRESETS[trade ?? "any"];
  return {
    r,
    alpha: (usualCycleDays ?? cycleDays) * medianOfGamma(r),
    rPower: 0,
    cyclePower: 0,
    a,
    b,
    regularities: REGULARITIES.map((m: number, index: number) => ({ m, weight: weights[index] })),
  };
}

export function populationOf(parameters: PopulationParameters): Population {
  const { r, alpha, rPower, cyclePower, a, b, regularities } = parameters;
  return {
    rhythms: regularities.map(
      ({ m, weight }): Rhythm => ({ m, weight, r: r * m ** rPower, alpha: alpha * m ** (rPower + cyclePower) }),
    ),
    leaving: { a, b },
  };
}

/** The classic model's prior on the daily visit rate: Gamma(shape k, scale θ). */
export interface ClassicPrior {
  shape: number;
  scale: number;
}

/** The classic model is layer 1 with exponential gaps and no leaving. */
export function classicPopulation({ shape, scale }: ClassicPrior): Population {
  return { rhythms: [{ m: 1, weight: 1, r: shape, alpha: 1 / scale }], leaving: null };
}
