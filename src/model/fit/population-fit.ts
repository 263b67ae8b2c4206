import jStat from "jstat";
import { type Gaps, RhythmTable, stayChance } from "../population.js";
import { type PopulationParameters, populationOf } from "../presets.js";
import { type Evaluation, maximise, withNormalPrior } from "./maximise.js";

/** Customers with the same completed gaps and the same time since their last visit. */
export interface CustomerGroup {
  gaps: Gaps;
  openGap: number;
  size: number;
}

// The fit moves the logarithms of r, α/r, a and b, then the power, then a logit for each regularity.
const [R, CYCLE, A, B, POWER, WEIGHTS] = [0, 1, 2, 3, 4, 5];
const PRIOR_SDS = [1, 1.5, 0.75, 0.75, 0.5];
const WEIGHT_PRIOR_SD = 1.5;
const NO_PRIOR_SD = 1e3;
const NUDGE = 1e-4;
/** A rhythm that explains a customer's gaps this much worse than another, in logs, adds nothing. */
const NEGLIGIBLE = -14;

function toPoint({ r, alpha, a, b, power, regularities }: PopulationParameters): Float64Array {
  const logits = regularities.map(({ weight }): number => Math.log(weight));
  return Float64Array.from([Math.log(r), Math.log(alpha / r), Math.log(a), Math.log(b), power, ...logits]);
}

function fromPoint(point: Float64Array, like: PopulationParameters): PopulationParameters {
  const odds = point.slice(WEIGHTS).map(Math.exp);
  const total = odds.reduce((sum: number, value: number): number => sum + value);
  return {
    r: Math.exp(point[R]),
    alpha: Math.exp(point[R] + point[CYCLE]),
    a: Math.exp(point[A]),
    b: Math.exp(point[B]),
    power: point[POWER],
    regularities: like.regularities.map(({ m }, index: number) => ({ m, weight: odds[index] / total })),
  };
}

/** The log chance of staying through n visits, B(a, b + n) / B(a, b), and its slopes in log a and log b. */
function stayingTable(a: number, b: number): (n: number) => readonly number[] {
  const logChance = (x: number, y: number, n: number): number => jStat.betaln(x, y + n) - jStat.betaln(x, y);
  const [up, down] = [Math.exp(NUDGE), Math.exp(-NUDGE)];
  const known: number[][] = [];
  return (n: number): readonly number[] => {
    known[n] ??= [
      logChance(a, b, n),
      (logChance(a * up, b, n) - logChance(a * down, b, n)) / (2 * NUDGE),
      (logChance(a, b * up, n) - logChance(a, b * down, n)) / (2 * NUDGE),
    ];
    return known[n];
  };
}

/** The log marginal likelihood. Its curvature is estimated from each customer's own gradient (BHHH). */
function likelihood(groups: readonly CustomerGroup[], at: PopulationParameters, withInformation: boolean): Evaluation {
  const { rhythms, leaving } = populationOf(at);
  const tables = rhythms.map((rhythm): RhythmTable => new RhythmTable(rhythm));
  // The incomplete beta has no simple slope in its shape, so the slope in r is measured.
  const nudged = rhythms.map((rhythm): RhythmTable => new RhythmTable({ ...rhythm, r: at.r * Math.exp(NUDGE) }));
  const logMs = rhythms.map(({ m }): number => Math.log(m));
  const staying = stayingTable(at.a, at.b);
  const size = WEIGHTS + rhythms.length;
  const gradient = new Float64Array(size);
  const information = withInformation ? new Float64Array(size * size) : undefined;
  const evidence = new Float64Array(rhythms.length);
  const score = new Float64Array(size);
  let value = 0;

  for (const { gaps, openGap, size: customers } of groups) {
    const n = gaps.count;
    const stay = stayChance(leaving, n);
    let best = -Infinity;
    for (let k = 0; k < tables.length; k++) {
      evidence[k] = tables[k].logEvidence(gaps);
      best = Math.max(best, evidence[k]);
    }

    score.fill(0);
    let total = 0;
    for (let k = 0; k < tables.length; k++) {
      if (evidence[k] - best < NEGLIGIBLE) continue;
      const table = tables[k];
      const rate = table.rate(gaps);
      const share = Math.exp(evidence[k] - best);
      const survival = table.survival(n, rate, openGap);
      const term = share * (1 - stay + stay * survival);
      const alphaShare = rhythms[k].alpha / rate;
      const byAlpha =
        term * (at.r - table.shape(n) * alphaShare) +
        share * stay * table.densityOfLogGap(n, rate, openGap) * alphaShare;
      const byR =
        term * (nudged[k].logEvidence(gaps) - evidence[k]) +
        share * stay * (nudged[k].survival(n, rate, openGap) - survival);
      const byStay = (share * (survival - 1) * (1 - stay)) / (at.b + n);
      score[R] += byR / NUDGE + byAlpha;
      score[CYCLE] += byAlpha;
      score[POWER] += byAlpha * logMs[k];
      score[A] -= byStay * stay * (at.b + n);
      score[B] += byStay * stay * at.b;
      score[WEIGHTS + k] = term;
      total += term;
    }

    const stayed = staying(n);
    for (let i = 0; i < size; i++) score[i] = score[i] / total - (i < WEIGHTS ? 0 : rhythms[i - WEIGHTS].weight);
    score[A] += stayed[1];
    score[B] += stayed[2];
    value += customers * (best + Math.log(total) + stayed[0]);
    for (let i = 0; i < size; i++) {
      gradient[i] += customers * score[i];
      if (information) for (let j = 0; j <= i; j++) information[i * size + j] += customers * score[i] * score[j];
    }
  }
  return { value, gradient, information };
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
    likelihood(groups, fromPoint(point, preset), withInformation);
  const search = { tolerance: priors ? 0.01 : 1e-7, newtonSteps: 4, longestStep: 1 };
  return fromPoint(maximise(withNormalPrior(objective, start, sds), start, search), preset);
}
