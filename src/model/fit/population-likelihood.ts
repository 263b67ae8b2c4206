import { jStat } from "../libraries.js";
import { type Gaps, type Leaving, RhythmTable, stayChance } from "../population.js";
import { type PopulationParameters, populationOf } from "../presets.js";
import type { Evaluation } from "./maximise.js";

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

  /** Gives one rhythm's term, `share` times the chance of having left or still being on the way, and adds its slopes. */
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
