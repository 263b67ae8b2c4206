import type { Day } from "./day.js";
import { type Absence, type InputSink, type StoreTraffic, writeInputs } from "./day-inputs.js";

/** Layer 2 as fitted to a store: a logistic regression of "came today" that corrects layer 1's hazard. */
export interface DayModel {
  traffic: StoreTraffic;
  coefficients: number[];
}

export class DayLayer implements InputSink {
  readonly traffic: StoreTraffic;
  private readonly coefficients: Float64Array;
  private readonly sum = new Float64Array(1);

  constructor({ traffic, coefficients }: DayModel) {
    this.traffic = traffic;
    this.coefficients = Float64Array.from(coefficients);
  }

  add(input: number, value: number): void {
    this.sum[0] += this.coefficients[input] * value;
  }

  hazard(absence: Absence, day: Day, away: number): number {
    this.sum[0] = 0;
    const offset = writeInputs(this, absence, day, away);
    return 1 / (1 + Math.exp(-offset - this.sum[0]));
  }
}
