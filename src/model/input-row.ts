/** The most inputs that one day may set. The fit keeps this much room for each of its rows, so it is kept small. */
export const LONGEST_ROW = 32;

const ROW_IS_FULL = `A day sets more than ${LONGEST_ROW} inputs. Raise LONGEST_ROW.`;

/** One day's offset and inputs for the regression; inputs are added in rising order, and the rest are zero. */
export class InputRow {
  readonly inputs = new Uint16Array(LONGEST_ROW);
  readonly values = new Float64Array(LONGEST_ROW);
  length = 0;
  offset = 0;

  reset(offset: number): void {
    this.offset = offset;
    this.length = 0;
  }

  add(input: number, value: number): void {
    // A typed array would drop a write past its end without a word.
    if (this.length === LONGEST_ROW) throw new RangeError(ROW_IS_FULL);
    this.inputs[this.length] = input;
    this.values[this.length++] = value;
  }

  logit(coefficients: Float64Array): number {
    let sum = this.offset;
    for (let i = 0; i < this.length; i++) sum += coefficients[this.inputs[i]] * this.values[i];
    return sum;
  }
}
