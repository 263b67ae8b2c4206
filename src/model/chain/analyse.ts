import { LuDecomposition, Matrix } from "ml-matrix";
import { Refusal } from "../../refusal.js";
import { sum } from "../statistics.js";
import { applyWhatIf, byState, type Chain, matrixPower, toChain, type WhatIf } from "./chain.js";

/** Where a chain ends up. What does not apply is null, and `notes` says why if the chain has no answer at all. */
export interface LongRun {
  absorbing: string[];
  /** The lasting share of each state, for a chain with no absorbing state. */
  stationary: Record<string, number> | null;
  /** N = (I − Q)⁻¹: the steps spent in each state, from each state that is not absorbing. */
  fundamental: Record<string, Record<string, number>> | null;
  /** N·1, in steps. */
  timeToAbsorption: Record<string, number> | null;
  /** N·R: the chance of ending in each absorbing state. */
  absorptionChances: Record<string, Record<string, number>> | null;
  notes: string[];
}

export const NO_ANSWER = { stationary: null, fundamental: null, timeToAbsorption: null, absorptionChances: null };

const SOLUTION_TOLERANCE = 1e-6;

/**
 * The groups of states that the chain never leaves once inside. Only which entries are 0 matters, so rounding errors
 * cannot change them.
 */
function closedClasses(matrix: readonly number[][]): number[][] {
  const reach = matrix.map((_, start) => {
    const seen = new Set([start]);
    for (const from of seen) {
      for (const [to, chance] of matrix[from].entries()) if (chance > 0) seen.add(to);
    }
    return seen;
  });
  return reach
    .map((seen) => [...seen])
    .filter((members, start) => members.every((member) => member >= start && reach[member].has(start)));
}

/** I − P, with its diagonal summed from the rest of the row: 1 − p would lose a tiny chance of leaving. */
function outflow(matrix: readonly number[][]): Matrix {
  return new Matrix(
    matrix.map((row, from) => row.map((chance, to) => (to === from ? sum(row.toSpliced(from, 1)) : -chance))),
  );
}

/** ml-matrix solves a nearly singular system without complaint, so each answer is held to what must be true of it. */
function solve(left: Matrix, right: Matrix, isSound: (answer: Matrix) => boolean): Matrix {
  const decomposition = new LuDecomposition(left);
  const answer = decomposition.isSingular() ? null : decomposition.solve(right);
  if (answer && isSound(answer)) return answer;
  throw new Refusal(
    "Some states are left so seldom that the long run cannot be computed. Round the tiniest chances to 0.",
  );
}

function stationaryOf(matrix: readonly number[][]): number[] {
  // One balance equation follows from the others, so "the shares sum to 1" takes its place.
  const ones = matrix.map(() => 1);
  const balance = outflow(matrix).transpose().setRow(0, ones);
  const shares = solve(balance, Matrix.eye(matrix.length, 1), (answer) => answer.min() > -SOLUTION_TOLERANCE);
  return shares.getColumn(0).map((share) => Math.max(share, 0));
}

function absorptionOf({ states, matrix }: Chain, ends: number[]): Omit<LongRun, "absorbing" | "notes"> {
  const passing = [...states.keys()].filter((index) => !ends.includes(index));
  const exits = new Matrix(matrix).selection(passing, ends);
  const endsSurely = (answer: Matrix): boolean =>
    answer
      .mmul(exits)
      .sum("row")
      .every((total) => Math.abs(total - 1) < SOLUTION_TOLERANCE);
  const fundamental = solve(outflow(matrix).selection(passing, passing), Matrix.eye(passing.length), endsSurely);
  const [passingNames, endNames] = [passing, ends].map((group) => group.map((index) => states[index]));
  const named = (table: Matrix, columns: string[]): Record<string, Record<string, number>> =>
    byState(
      passingNames,
      table.to2DArray().map((row) => byState(columns, row)),
    );
  return {
    stationary: null,
    fundamental: named(fundamental, passingNames),
    timeToAbsorption: byState(passingNames, fundamental.sum("row")),
    absorptionChances: named(fundamental.mmul(exits), endNames),
  };
}

export function longRun(chain: Chain): LongRun {
  const { states, matrix } = chain;
  const classes = closedClasses(matrix);
  const ends = classes.filter((members) => members.length === 1).flat();
  const loops = classes.filter((members) => members.length > 1);
  const absorbing = ends.map((index) => states[index]);
  const noAnswer = (why: string): LongRun => ({ absorbing, ...NO_ANSWER, notes: [why] });
  const loopNames = loops.map((members) => `(${members.map((index) => states[index]).join(", ")})`).join(" and ");

  if (ends.length === states.length) return noAnswer("Every state is absorbing, so nothing ever moves.");
  if (ends.length > 0 && loops.length > 0) {
    return noAnswer(`No absorbing state can be reached from ${loopNames}, so the time to absorption is infinite.`);
  }
  if (ends.length > 0) return { absorbing, ...absorptionOf(chain, ends), notes: [] };
  if (loops.length > 1) {
    return noAnswer(`The groups ${loopNames} never reach each other, so there is no unique stationary distribution.`);
  }
  return { absorbing, ...NO_ANSWER, stationary: byState(states, stationaryOf(matrix)), notes: [] };
}

export const DEFAULT_MONTHS = 12;

export interface ChainOptions {
  /** How far to project. */
  months?: number;
  whatIf?: WhatIf;
}

export interface ChainAnalysis extends Chain, LongRun {
  /** Pⁿ. */
  power: { months: number; matrix: number[][] };
}

export interface MatrixReport extends ChainAnalysis {
  whatIf: (ChainAnalysis & { change: WhatIf }) | null;
}

export function analyse(chain: Chain, months: number): ChainAnalysis {
  return { ...chain, ...longRun(chain), power: { months, matrix: matrixPower(chain, months) } };
}

/** All that follows from `{ states, matrix }`, which is checked first. */
export function matrixReport(input: unknown, { months = DEFAULT_MONTHS, whatIf }: ChainOptions = {}): MatrixReport {
  const chain = toChain(input);
  return {
    ...analyse(chain, months),
    whatIf: whatIf ? { change: whatIf, ...analyse(applyWhatIf(chain, whatIf), months) } : null,
  };
}
