/** No day has more inputs than this that are not zero. */
export const LONGEST_ROW = 32;

/** One day's offset and inputs for the regression; inputs are added in rising order, and the rest are zero. */
export class InputRow {
  readonly inputs = new Uint8Array(LONGEST_ROW);
  readonly values = new Float64Array(LONGEST_ROW);
  length = 0;
  offset = 0;

  reset(offset: number): void {
    this.offset = offset;
    this.length = 0;
  }

  add(input: number, value: number): void {
    this.inputs[this.length] = input;
    this.values[this.length++] = value;
  }

  logit(coefficients: Float64Array): number {
    let sum = this.offset;
    for (let i = 0; i < this.length; i++) sum += coefficients[this.inputs[i]] * this.values[i];
    return sum;
  }
}
