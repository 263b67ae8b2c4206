import { randomGamma, randomNormal } from "d3-random";
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { sum } from "./statistics.js";

/** Draws that the same seed always repeats. */
export interface Random {
  /** From 0 up to, but not including, 1. */
  uniform(): number;
  /** Mean 0, standard deviation 1. */
  normal(): number;
  gamma(shape: number, rate?: number): number;
  beta(a: number, b: number): number;
  /** Chances that sum to 1; a weight of 0 gets a chance of 0. */
  dirichlet(weights: readonly number[]): number[];
  /** An index, chosen in proportion to its weight. */
  pick(weights: readonly number[]): number;
}

export function createRandom(seed: number): Random {
  const generator = xoroshiro128plus(seed);
  // Neighbouring seeds start with like numbers until the state is mixed.
  generator.jump();
  const uniform = (): number => uniformFloat64(generator);
  const gammaOf = randomGamma.source(uniform);
  const gamma = (shape: number, rate = 1): number => gammaOf(shape)() / rate;
  const dirichlet = (weights: readonly number[]): number[] => {
    const draws = weights.map((weight) => (weight > 0 ? Math.max(gamma(weight), Number.MIN_VALUE) : 0));
    const total = sum(draws);
    return draws.map((draw) => draw / total);
  };
  return {
    uniform,
    normal: randomNormal.source(uniform)(),
    gamma,
    beta: (a: number, b: number): number => dirichlet([a, b])[0],
    dirichlet,
    pick(weights: readonly number[]): number {
      let rest = uniform() * sum(weights);
      for (let index = 0; index < weights.length - 1; index++) {
        rest -= weights[index];
        if (rest < 0) return index;
      }
      return weights.length - 1;
    },
  };
}
