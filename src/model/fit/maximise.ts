import { mlMatrix } from "../libraries.js";

export interface Evaluation {
  value: number;
  gradient: Float64Array;
  /** Minus the second derivatives, or an estimate of them, row by row; only the lower triangle is read. */
  information?: Float64Array;
}

/** `information` is costly, and is wanted only when `withInformation` is true. */
type Objective = (point: Float64Array, withInformation: boolean) => Evaluation;

const MOST_STEPS = 100;
const MOST_HALVINGS = 20;
const RIDGE = 1e-8;

function invert(lowerTriangle: Float64Array, size: number): Float64Array[] {
  const { CholeskyDecomposition, Matrix } = mlMatrix;
  const matrix = new Matrix(size, size);
  for (let row = 0; row < size; row++) {
    for (let column = 0; column <= row; column++) {
      const entry = lowerTriangle[row * size + column] + (row === column ? RIDGE : 0);
      matrix.set(row, column, entry).set(column, row, entry);
    }
  }
  const cholesky = new CholeskyDecomposition(matrix);
  if (!cholesky.isPositiveDefinite()) throw new Error("The store's model could not be fitted: no finite optimum.");
  return cholesky
    .solve(Matrix.eye(size))
    .to2DArray()
    .map((row: number[]): Float64Array => Float64Array.from(row));
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += a[index] * b[index];
  return sum;
}

function times(matrix: readonly Float64Array[], vector: Float64Array): Float64Array {
  return vector.map((_: number, row: number): number => dot(matrix[row], vector));
}

/** The BFGS correction of an inverse curvature, from how the gradient fell over one step. */
function updateInverse(inverse: readonly Float64Array[], step: Float64Array, fall: Float64Array): void {
  const curvature = dot(step, fall);
  if (!(curvature > 0)) return;
  const expected = times(inverse, fall);
  const scale = 1 + dot(fall, expected) / curvature;
  for (let i = 0; i < step.length; i++) {
    for (let j = 0; j < step.length; j++) {
      const change = scale * step[i] * step[j] - expected[i] * step[j] - step[i] * expected[j];
      inverse[i][j] += change / curvature;
    }
  }
}

export interface Search {
  /** Stop when a step promises less than this gain. */
  tolerance: number;
  /** How many steps measure the curvature anew; later ones only correct it. */
  newtonSteps: number;
  /** No coordinate moves further in one step. */
  longestStep: number;
}

/** Newton's method, then BFGS, halving any step that loses. */
export function maximise(objective: Objective, start: Float64Array, search: Search): Float64Array {
  let point = start;
  let here = objective(point, true);
  let inverse: Float64Array[] = [];
  for (let count = 1; count <= MOST_STEPS; count++) {
    if (here.information) inverse = invert(here.information, start.length);
    const direction = times(inverse, here.gradient);
    if (dot(direction, here.gradient) / 2 < search.tolerance) break;

    let length = Math.min(1, search.longestStep / Math.max(...direction.map(Math.abs)));
    for (let halvings = 0; ; halvings++, length /= 2) {
      if (halvings === MOST_HALVINGS) return point;
      const step = direction.map((value: number): number => value * length);
      const next = point.map((value: number, index: number): number => value + step[index]);
      const there = objective(next, count < search.newtonSteps);
      if (!(there.value >= here.value)) continue;
      const fall = here.gradient.map((value: number, index: number): number => value - there.gradient[index]);
      updateInverse(inverse, step, fall);
      [point, here] = [next, there];
      break;
    }
  }
  return point;
}

/** Adds a normal prior on each coordinate. */
export function withNormalPrior(objective: Objective, means: ArrayLike<number>, sds: ArrayLike<number>): Objective {
  return (point: Float64Array, withInformation: boolean): Evaluation => {
    const result = objective(point, withInformation);
    for (let index = 0; index < point.length; index++) {
      const precision = sds[index] ** -2;
      const distance = point[index] - means[index];
      result.value -= (precision * distance ** 2) / 2;
      result.gradient[index] -= precision * distance;
      if (result.information) result.information[index * (point.length + 1)] += precision;
    }
    return result;
  };
}
