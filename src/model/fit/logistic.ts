import { type InputRow, LONGEST_ROW } from "../day-layer/coefficients.js";
import type { Evaluation } from "./maximise.js";

const BLOCK_ROWS = 1024;
/** The curvature only steers the search, so a large table's is measured on about this many rows. */
const CURVATURE_ROWS = 8000;

/** Rows are packed into blocks of a fixed size, so that a growing table is never copied. */
class Block {
  private readonly inputs = new Uint16Array(BLOCK_ROWS * LONGEST_ROW);
  private readonly values = new Float64Array(BLOCK_ROWS * LONGEST_ROW);
  private readonly lengths = new Uint8Array(BLOCK_ROWS);
  private readonly offsets = new Float64Array(BLOCK_ROWS);
  private readonly weights = new Float64Array(BLOCK_ROWS);
  private readonly outcomes = new Uint8Array(BLOCK_ROWS);
  private count = 0;

  add({ inputs, values, length, offset }: InputRow, weight: number, outcome: boolean): void {
    const row = this.count++;
    this.inputs.set(inputs, row * LONGEST_ROW);
    this.values.set(values, row * LONGEST_ROW);
    this.lengths[row] = length;
    this.offsets[row] = offset;
    this.weights[row] = weight;
    this.outcomes[row] = Number(outcome);
  }

  /** Adds the block's gradient and, from every `stride`th row, its curvature; gives its log likelihood. */
  evaluate(coefficients: Float64Array, { gradient, information }: Evaluation, stride: number): number {
    const { inputs, values } = this;
    let value = 0;
    for (let row = 0; row < this.count; row++) {
      const start = row * LONGEST_ROW;
      const end = start + this.lengths[row];
      const weight = this.weights[row];
      const outcome = this.outcomes[row];
      let logit = this.offsets[row];
      for (let i = start; i < end; i++) logit += coefficients[inputs[i]] * values[i];
      const chance = 1 / (1 + Math.exp(-logit));
      value += weight * Math.log(outcome ? chance : 1 - chance);
      const residual = weight * (outcome - chance);
      for (let i = start; i < end; i++) gradient[inputs[i]] += residual * values[i];
      if (information && row % stride === 0) {
        this.addOuterProduct(information, gradient.length, start, end, stride * weight * chance * (1 - chance));
      }
    }
    return value;
  }

  private addOuterProduct(matrix: Float64Array, size: number, start: number, end: number, scale: number): void {
    const { inputs, values } = this;
    for (let i = start; i < end; i++) {
      const line = inputs[i] * size;
      const scaled = scale * values[i];
      for (let j = start; j <= i; j++) matrix[line + inputs[j]] += scaled * values[j];
    }
  }
}

/** The data of a logistic regression: weighted yes-or-no rows, each with an offset and sparse inputs. */
export class LogisticRows {
  private readonly blocks: Block[] = [];
  private count = 0;

  add(row: InputRow, weight: number, outcome: boolean): void {
    if (this.count++ % BLOCK_ROWS === 0) this.blocks.push(new Block());
    this.blocks[this.blocks.length - 1].add(row, weight, outcome);
  }

  likelihood(coefficients: Float64Array, withInformation: boolean): Evaluation {
    const size = coefficients.length;
    const information = withInformation ? new Float64Array(size * size) : undefined;
    const result = { value: 0, gradient: new Float64Array(size), information };
    const stride = Math.ceil(this.count / CURVATURE_ROWS);
    for (const block of this.blocks) result.value += block.evaluate(coefficients, result, stride);
    return result;
  }
}
