import { Matrix } from "ml-matrix";
import { Refusal } from "../../refusal.js";
import { sum } from "../statistics.js";

/** `matrix[i][j]` is the chance of moving from `states[i]` to `states[j]` in one step. */
export interface Chain {
  states: string[];
  matrix: number[][];
}

/** One entry of a chain's matrix, set to another chance. */
export interface WhatIf {
  from: string;
  to: string;
  chance: number;
}

const MAX_STATES = 200;
const MAX_STEPS = 1200;
const ROW_TOLERANCE = 1e-6;

export function byState<T>(states: readonly string[], values: readonly T[]): Record<string, T> {
  return Object.fromEntries(states.map((state, index) => [state, values[index]]));
}

function isChance(value: unknown): value is number {
  return typeof value === "number" && value >= 0 && value <= 1;
}

/** Refuses anything but named states with a stochastic matrix, and says where the fault is. */
export function toChain(input: unknown): Chain {
  const { states, matrix } = (input ?? {}) as Record<string, unknown>;
  if (!Array.isArray(states) || !Array.isArray(matrix) || states.length === 0) {
    throw new Refusal('A chain is { "states": [names], "matrix": [rows] }, with at least one state.');
  }
  if (states.length > MAX_STATES) throw new Refusal(`A chain may have at most ${MAX_STATES} states.`, "too-large");
  states.forEach((state: unknown, index) => {
    if (typeof state !== "string" || state === "") throw new Refusal(`State ${index + 1} needs a name, in quotes.`);
    if (states.indexOf(state) < index) throw new Refusal(`The state "${state}" is named twice.`);
  });
  if (matrix.length !== states.length) {
    throw new Refusal(`The matrix needs a row for each of the ${states.length} states, but has ${matrix.length}.`);
  }
  return { states, matrix: matrix.map((row: unknown, index) => toRow(row, states[index], states)) };
}

function toRow(row: unknown, from: string, states: readonly string[]): number[] {
  if (!Array.isArray(row) || row.length !== states.length) {
    throw new Refusal(`The matrix must be square: the row of "${from}" needs ${states.length} numbers.`);
  }
  const bad = row.findIndex((entry) => !isChance(entry));
  if (bad >= 0) {
    const entry = `the chance from "${from}" to "${states[bad]}" is ${JSON.stringify(row[bad])}`;
    throw new Refusal(`The matrix is not stochastic: ${entry}, and must be a number from 0 to 1.`);
  }
  const total = sum(row);
  if (Math.abs(total - 1) > ROW_TOLERANCE) {
    const fault = `the row of "${from}" sums to ${Number(total.toPrecision(8))}, not 1`;
    throw new Refusal(`The matrix is not stochastic: ${fault}. Each row holds the chances of moving from its state.`);
  }
  return row;
}

function checkSteps(steps: number): void {
  if (!Number.isInteger(steps) || steps < 1 || steps > MAX_STEPS) {
    throw new Refusal(`A projection runs for a whole number of months from 1 to ${MAX_STEPS}.`);
  }
}

/** Pⁿ: where each state leads in this many steps. */
export function matrixPower(chain: Chain, steps: number): number[][] {
  checkSteps(steps);
  return new Matrix(chain.matrix).mpow(steps).to2DArray();
}

/** The head count of each state after each step, with that step's arrivals added at its end. */
export function project(
  chain: Chain,
  counts: readonly number[],
  steps: number,
  arrivals: (step: number) => readonly number[] = (): number[] => counts.map(() => 0),
): number[][] {
  const matrix = new Matrix(chain.matrix);
  let current = Matrix.rowVector(counts);
  return Array.from({ length: steps }, (_, step) => {
    current = current.mmul(matrix).addRowVector(arrivals(step));
    return current.getRow(0);
  });
}

/** Sets one entry, and rescales the rest of its row so that they keep their proportions. */
export function applyWhatIf(chain: Chain, change: WhatIf): Chain {
  const [from, to] = [change.from, change.to].map((state) => {
    if (chain.states.includes(state)) return chain.states.indexOf(state);
    throw new Refusal(`There is no state "${state}". The states are: ${chain.states.join(", ")}.`);
  });
  if (!isChance(change.chance)) throw new Refusal("A what-if's chance must be a number from 0 to 1.");
  const rest = sum(chain.matrix[from].filter((_, index) => index !== to));
  if (rest === 0 && change.chance < 1) {
    throw new Refusal(
      `"${change.from}" leads only to "${change.to}", so the rest has nowhere to go. Raise another entry of its row instead.`,
    );
  }
  const scale = rest === 0 ? 0 : (1 - change.chance) / rest;
  const row = chain.matrix[from].map((chance, index) => (index === to ? change.chance : chance * scale));
  return { states: chain.states, matrix: chain.matrix.with(from, row) };
}
