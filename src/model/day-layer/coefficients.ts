/** The normal prior on each of layer 2's coefficients. It pulls a store's fit toward what shops have in common. */
export const COEFFICIENT_PRIOR = { means: [] as number[], sds: [] as number[] };

/** Adds coefficients with these prior means, and gives the place of the first. */
function group(sd: number, ...means: number[]): number {
  COEFFICIENT_PRIOR.sds.push(...means.map((): number => sd));
  return COEFFICIENT_PRIOR.means.push(...means) - means.length;
}

/**
 * Where each input's coefficients start. `writeInputs` defines the inputs, in this order. Stored models go by these
 * names, so an input may be added or moved freely. To remove one or change what it means, raise MODEL_VERSION.
 */
export const INPUT = {
  constant: group(0.3, -0.25),
  hazard: group(0.15, -0.4),
  active: group(0.15, -0.25),
  pausing: group(0.4, 0.5),
  holiday: group(1.5, 0),
  level: group(0.1, 0, 0),
  storeWeekday: group(0.1, 1),
  ownWeekday: group(0.3, 0.45),
  loyalWeekday: group(0.4, 0.6),
  nearWeekday: group(0.15, 0.2),
  wholeWeeks: group(0.25, 0.25),
  weekCount: group(0.15, 0, 0, 0, 0.1, 0.05, 0, 0, 0.05),
  nearlyWholeWeeks: group(0.15, 0.1),
  faded: group(0.25, 0.2, 0.35, 0.35),
  oneTime: group(0.25, 0),
  oneTimeHazard: group(0.1, 0.15),
  oneTimeEarly: group(0.4, 0.4),
  oneTimeLogAway: group(0.1, -0.1),
  oneTimeAway: group(0.3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
  visits: group(0.25, -0.4),
  secondVisit: group(0.25, -0.1),
  tenure: group(0.1, 0.25),
  early: group(0.4, 0.3),
  logAway: group(0.1, -0.25),
  away: group(0.2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
  lateness: group(0.2, -0.4, -0.2, -0.15, 0.05, 0.2, 0.1, 0.15, 0.05),
  sameGap: group(0.3, 0.25),
  closeGap: group(0.4, 0),
  likeGap: group(0.5, 0.55),
  doubleGap: group(0.3, 0.15),
} as const;

type InputName = keyof typeof INPUT;

/** The coefficients as they are stored. An input such as a broken line has several. */
export type NamedCoefficients = Record<string, number[]>;

const STARTS = Object.entries(INPUT);
const SIZES = new Map(
  STARTS.map(([name, start], index) => [name, (STARTS[index + 1]?.[1] ?? COEFFICIENT_PRIOR.means.length) - start]),
);

export function nameCoefficients(values: Float64Array): NamedCoefficients {
  return Object.fromEntries(
    STARTS.map(([name, start], index) => [name, [...values.subarray(start, STARTS[index + 1]?.[1])]]),
  );
}

/** Whether each name is that of an input, and has as many coefficients as that input takes. */
export function matchesInputs(named: NamedCoefficients): boolean {
  return Object.entries(named).every(([name, values]) => SIZES.has(name) && SIZES.get(name) === values.length);
}

/** In the order of INPUT. An input that is newer than the model gets zero, and so changes no forecast. */
export function orderCoefficients(named: NamedCoefficients): Float64Array {
  const ordered = new Float64Array(COEFFICIENT_PRIOR.means.length);
  for (const [name, values] of Object.entries(named)) ordered.set(values, INPUT[name as InputName]);
  return ordered;
}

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
