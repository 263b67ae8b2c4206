import { RhythmTable } from "../population.js";
import { type ClassicPrior, classicPopulation } from "../presets.js";
import { createRandom, type Random } from "../random.js";
import { mean, variance } from "../statistics.js";
import type { CustomerGroup } from "./population-fit.js";

export interface SamplerReport {
  acceptanceRate: number;
  /** The worse of the two parameters' split R-hat; near 1 when the chains agree. */
  rHat: number;
}

/** log k and log kθ, the mean rate: unlike k and θ, they are nearly independent. */
type Point = readonly [number, number];

const CHAINS = 4;
const WARM_UP = 300;
const DRAWS = 500;
const TARGET_ACCEPTANCE = 0.35;
const PRIOR_SD = 2;
const SEED = 1;

function priorAt([logShape, logMean]: Point): ClassicPrior {
  return { shape: Math.exp(logShape), scale: Math.exp(logMean - logShape) };
}

/** Gelman and Rubin's statistic, with each chain cut in two so that a drifting one shows. */
export function splitRHat(chains: readonly (readonly number[])[]): number {
  const length = chains[0].length >> 1;
  const halves = chains.flatMap((chain): number[][] => [chain.slice(0, length), chain.slice(-length)]);
  return Math.sqrt((length - 1) / length + variance(halves.map(mean)) / mean(halves.map(variance)));
}

/** A random walk that moves one coordinate at a time, and tunes its strides during the warm-up. */
function runChain(
  logDensity: (point: Point) => number,
  centre: Point,
  random: Random,
): { draws: Point[]; moves: number } {
  let point: Point = [centre[0] + random.normal(), centre[1] + random.normal()];
  let density = logDensity(point);
  const strides = [0.5, 0.5];
  const draws: Point[] = [];
  let moves = 0;
  for (let step = 0; step < WARM_UP + DRAWS; step++) {
    for (const axis of [0, 1]) {
      const jump = strides[axis] * random.normal();
      const proposal: Point = axis === 0 ? [point[0] + jump, point[1]] : [point[0], point[1] + jump];
      const proposed = logDensity(proposal);
      const accepted = Math.log(random.uniform()) < proposed - density;
      if (accepted) [point, density] = [proposal, proposed];
      if (step < WARM_UP) strides[axis] *= Math.exp((2 * (Number(accepted) - TARGET_ACCEPTANCE)) / Math.sqrt(step + 4));
      else if (accepted) moves++;
    }
    if (step >= WARM_UP) draws.push(point);
  }
  return { draws, moves };
}

/** Samples the classic prior from the completed gaps by Metropolis–Hastings, and gives the centre of the draws. */
export function sampleClassicPrior(
  groups: readonly CustomerGroup[],
  preset: ClassicPrior,
): { prior: ClassicPrior; sampler: SamplerReport } {
  const repeaters = groups.filter(({ gaps }: CustomerGroup): boolean => gaps.count > 0);
  const centre: Point = [Math.log(preset.shape), Math.log(preset.shape * preset.scale)];
  const logDensity = (point: Point): number => {
    const table = new RhythmTable(classicPopulation(priorAt(point)).rhythms[0]);
    let total = -((point[0] - centre[0]) ** 2 + (point[1] - centre[1]) ** 2) / (2 * PRIOR_SD ** 2);
    for (const { gaps, size } of repeaters) total += size * table.logEvidence(gaps);
    return total;
  };
  const random = createRandom(SEED);
  const chains = Array.from({ length: CHAINS }, () => runChain(logDensity, centre, random));
  const [shapes, means] = [0, 1].map((axis: number): number[][] =>
    chains.map(({ draws }): number[] => draws.map((point: Point): number => point[axis])),
  );
  return {
    prior: priorAt([mean(shapes.flat()), mean(means.flat())]),
    sampler: {
      acceptanceRate: mean(chains.map(({ moves }): number => moves / (2 * DRAWS))),
      rHat: Math.max(splitRHat(shapes), splitRHat(means)),
    },
  };
}
