import { jStat } from "../libraries.js";
import { type Gaps, type Leaving, RhythmTable, stayChance } from "../population.js";
import { type PopulationParameters, populationOf } from "../presets.js";
import { type Evaluation, maximise, withNormalPrior } from "./maximise.js";

/** Customers with the same completed gaps and the same time since their last visit. */
export interface CustomerGroup {
  gaps: Gaps;
  openGap: number;
  size: number;
}

// The fit moves the logarithms of r, α/r, a and b, then the two powers, then a logit for each regularity.
export const [R, CYCLE, A, B, CYCLE_POWER, R_POWER, WEIGHTS] = [0, 1, 2, 3, 4, 5, 6];

/** Slopes with no simple formula are measured over this step in a logarithm. */
const NUDGE = 1e-6;
/** A rhythm that explains a customer's gaps this much worse than another, in logs, adds nothing. */
const NEGLIGIBLE = -10;

/** The log chance of staying through n visits, B(a, b + n) / B(a, b), and its slopes in log a and log b. */
function staying({ a, b }: Leaving, n: number): Float64Array {
  const logChance = (x: number, y: number): number => jStat.betaln(x, y + n) - jStat.betaln(x, y);
  const [up, down] = [Math.exp(NUDGE), Math.exp(-NUDGE)];
  return Float64Array.of(
    logChance(a, b),
    (logChance(a * up, b) - logChance(a * down, b)) / (2 * NUDGE),
    (logChance(a, b * up) - logChance(a, b * down)) / (2 * NUDGE),
  );
}

function accumulate({ gradient, information }: Evaluation, score: Float64Array, customers: number): void {
  for (let i = 0; i < score.length; i++) {
    gradient[i] += customers * score[i];
    if (information) for (let j = 0; j <= i; j++) information[i * score.length + j] += customers * score[i] * score[j];
  }
}

/** Layer 1's log marginal likelihood at one set of parameters. */
export class PopulationLikelihood {
  private readonly leaving: Leaving;
  private readonly tables: RhythmTable[];
  private readonly nudgedInR: RhythmTable[];
  private readonly stayingByCount: Float64Array[] = [];
  /** Of the customer in hand: each rhythm's log evidence, and the gradient. */
  private readonly evidence: Float64Array;
  private readonly score: Float64Array;

  constructor(at: PopulationParameters) {
    const { rhythms } = populationOf(at);
    this.leaving = { a: at.a, b: at.b };
    this.tables = rhythms.map((rhythm): RhythmTable => new RhythmTable(rhythm));
    this.nudgedInR = rhythms.map(
      (rhythm): RhythmTable => new RhythmTable({ ...rhythm, r: rhythm.r * Math.exp(NUDGE) }),
    );
    this.evidence = new Float64Array(rhythms.length);
    this.score = new Float64Array(WEIGHTS + rhythms.length);
  }

  /** The curvature is estimated from the spread of the customers' own gradients (BHHH). */
  of(groups: readonly CustomerGroup[], withInformation: boolean): Evaluation {
    const size = this.score.length;
    const information = withInformation ? new Float64Array(size * size) : undefined;
    const result = { value: 0, gradient: new Float64Array(size), information };
    for (const group of groups) {
      result.value += group.size * this.ofCustomer(group);
      accumulate(result, this.score, group.size);
    }
    return result;
  }

  private ofCustomer(group: CustomerGroup): number {
    const { leaving, tables, evidence, score } = this;
    let best = -Infinity;
    for (let k = 0; k < tables.length; k++) {
      evidence[k] = tables[k].logEvidence(group.gaps);
      best = Math.max(best, evidence[k]);
    }
    score.fill(0);
    let total = 0;
    for (let k = 0; k < tables.length; k++) {
      if (evidence[k] - best > NEGLIGIBLE) total += this.addRhythm(k, Math.exp(evidence[k] - best), group);
    }
    for (let i = 0; i < score.length; i++) score[i] /= total;
    for (let k = 0; k < tables.length; k++) score[WEIGHTS + k] -= tables[k].rhythm.weight;

    const n = group.gaps.count;
    this.stayingByCount[n] ??= staying(leaving, n);
    const stayed = this.stayingByCount[n];
    score[A] += stayed[1];
    score[B] += stayed[2];
    return best + Math.log(total) + stayed[0];
  }

  /**
   * One rhythm's part of a customer's likelihood: `share` times the chance of no visit since their last, whether they
   * have left or are yet to come. Its slopes are added to the gradient.
   */
  private addRhythm(k: number, share: number, { gaps, openGap }: CustomerGroup): number {
    const { leaving, score } = this;
    const table = this.tables[k];
    const nudged = this.nudgedInR[k];
    const n = gaps.count;
    const rate = table.rate(gaps);
    const stay = stayChance(leaving, n);
    const survival = table.survival(n, rate, openGap);
    const term = share * (1 - stay + stay * survival);

    const alphaShare = table.rhythm.alpha / rate;
    const byAlpha =
      term * (table.rhythm.r - table.shape(n) * alphaShare) +
      share * stay * table.densityOfLogGap(n, rate, openGap) * alphaShare;
    const byR =
      term * (nudged.logEvidence(gaps) - this.evidence[k]) +
      share * stay * (nudged.survival(n, rate, openGap) - survival);
    const byOddsOfStaying = share * (survival - 1) * stay * (1 - stay);
    const byRAtSameCycle = byR / NUDGE + byAlpha;
    const logM = Math.log(table.rhythm.m);
    score[R] += byRAtSameCycle;
    score[R_POWER] += byRAtSameCycle * logM;
    score[CYCLE] += byAlpha;
    score[CYCLE_POWER] += byAlpha * logM;
    score[A] -= byOddsOfStaying;
    score[B] += (byOddsOfStaying * leaving.b) / (leaving.b + n);
    score[WEIGHTS + k] = term;
    return term;
  }
}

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
