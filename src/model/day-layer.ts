import type { Absence, StoreTraffic } from "./absence.js";
import type { Day } from "./day.js";
import type { NamedCoefficients } from "./day-coefficients.js";
import { orderCoefficients } from "./day-coefficients.js";
import { writeInputs } from "./day-inputs.js";
import { InputRow } from "./input-row.js";

/** Layer 2 as fitted to a store: a logistic regression of "came today" that corrects layer 1's hazard. */
export interface DayModel {
  traffic: StoreTraffic;
  coefficients: NamedCoefficients;
}

export class DayLayer {
  readonly traffic: StoreTraffic;
  private readonly coefficients: Float64Array;
  private readonly row = new InputRow();

  constructor({ traffic, coefficients }: DayModel) {
    this.traffic = traffic;
    this.coefficients = orderCoefficients(coefficients);
  }

  hazard(absence: Absence, day: Day, away: number): number {
    writeInputs(this.row, absence, day, away);
    return 1 / (1 + Math.exp(-this.row.logit(this.coefficients)));
  }
}
