import type { InputSink } from "../day-inputs.js";
import type { Evaluation } from "./maximise.js";

function doubled<T extends Float64Array | Uint8Array>(array: T, larger: T): T {
  larger.set(array);
  return larger;
}

/** Weighted yes-or-no rows with an offset and sparse inputs, which must be added in rising order. */
export class LogisticRows implements InputSink {
  private inputs = new Uint8Array(1 << 16);
  private values = new Float64Array(1 << 16);
  private length = 0;
  private readonly rows: { end: number; offset: number; weight: number; outcome: number }[] = [];

  add(input: number, value: number): void {
    if (this.length === this.inputs.length) {
      this.inputs = doubled(this.inputs, new Uint8Array(2 * this.length));
      this.values = doubled(this.values, new Float64Array(2 * this.length));
    }
    this.inputs[this.length] = input;
    this.values[this.length++] = value;
  }

  endRow(offset: number, weight: number, outcome: boolean): void {
    this.rows.push({ end: this.length, offset, weight, outcome: Number(outcome) });
  }

  likelihood(coefficients: Float64Array, withInformation: boolean): Evaluation {
    const { inputs, values } = this;
    const size = coefficients.length;
    const gradient = new Float64Array(size);
    const information = withInformation ? new Float64Array(size * size) : undefined;
    let value = 0;
    let start = 0;
    for (const { end, offset, weight, outcome } of this.rows) {
      let logit = offset;
      for (let i = start; i < end; i++) logit += coefficients[inputs[i]] * values[i];
      const chance = 1 / (1 + Math.exp(-logit));
      value += weight * Math.log(outcome ? chance : 1 - chance);
      const residual = weight * (outcome - chance);
      for (let i = start; i < end; i++) gradient[inputs[i]] += residual * values[i];
      if (information) {
        for (let i = start; i < end; i++) {
          const row = inputs[i] * size;
          const scaled = weight * chance * (1 - chance) * values[i];
          for (let j = start; j <= i; j++) information[row + inputs[j]] += scaled * values[j];
        }
      }
      start = end;
    }
    return { value, gradient, information };
  }
}
