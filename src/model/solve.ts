const LONGEST_LOG_STEP = 1;
/** Newton's method squares its error, so the step after one this small is not worth taking. */
const LOG_TOLERANCE = 3e-4;
const MOST_STEPS = 60;

/** A falling curve at t: its height, and how fast it falls with log t. */
export interface CurvePoint {
  value: number;
  fall: number;
}

/** The t at which a falling curve meets `level`, by Newton's method on log t inside a shrinking bracket. */
export function solveFalling(level: number, guess: number, curve: (t: number) => CurvePoint): number {
  let logT = Math.log(guess);
  let low = -Infinity;
  let high = Infinity;
  for (let attempt = 0; attempt < MOST_STEPS; attempt++) {
    const { value, fall } = curve(Math.exp(logT));
    if (value > level) low = logT;
    else high = logT;
    const step = Math.max(-LONGEST_LOG_STEP, Math.min(LONGEST_LOG_STEP, (value - level) / (fall + Number.MIN_VALUE)));
    if (Math.abs(step) < LOG_TOLERANCE) return Math.exp(logT + step);
    logT = logT + step > low && logT + step < high ? logT + step : (low + high) / 2;
  }
  return Math.exp(logT);
}
