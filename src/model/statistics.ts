export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

export function variance(values: readonly number[]): number {
  const centre = mean(values);
  return (mean(values.map((value: number): number => (value - centre) ** 2)) * values.length) / (values.length - 1);
}

/** Null when there is nothing to take a share of. */
export function shareOf(part: number, whole: number): number | null {
  return whole > 0 ? part / whole : null;
}

/** A figure with its 95% interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

/** Gives a figure the interval that holds the middle 95% of the draws. */
export function withInterval(value: number, draws: readonly number[]): Estimate {
  const sorted = Float64Array.from(draws).sort();
  const tail = Math.floor(0.025 * sorted.length);
  return { value, low: sorted[tail], high: sorted[sorted.length - 1 - tail] };
}

export function mapEstimate({ value, low, high }: Estimate, change: (figure: number) => number): Estimate {
  return { value: change(value), low: change(low), high: change(high) };
}
