import { z } from "zod";
import type { Assessment } from "../../forecast/assess.js";
import { outlasted } from "../../model/population.js";
import type { Posterior } from "../../model/posterior.js";

export const gapBinSchema = z.object({
  from: z.int(),
  to: z.int().describe("In days, both ends included"),
  count: z.int().describe("The customer's gaps of this length; the last bin takes any longer ones too"),
  prior: z.number().describe("The chance of such a gap for a customer of this store of whom nothing is known"),
  posterior: z.number().describe("The same for this customer"),
});

type GapBin = z.output<typeof gapBinSchema>;

const MOST_BINS = 24;
const SHORTEST_SPAN = 14;
const BIN_WIDTHS = [1, 2, 3, 7, 14, 30];

/** Of the next gap, if they come back. */
function chanceOfGap({ mixture }: Posterior, from: number, to: number): number {
  const outlasts = (days: number): number => mixture.survival(outlasted(days));
  return (outlasts(from - 1) - outlasts(to)) / outlasts(0);
}

/** A customer's gaps as a histogram, under the store's prior and their own posterior. */
export function gapHistogram({ store, facts: { days }, forecast }: Assessment): GapBin[] {
  const gaps = days.slice(1).map((day, index) => day - days[index]);
  // One long absence must not squeeze the rest into a single bar.
  const nearlyLongest = gaps.toSorted((a, b) => a - b)[Math.ceil(0.9 * gaps.length) - 1] ?? 0;
  const span = Math.max(SHORTEST_SPAN, 1.25 * Math.max(nearlyLongest, forecast.posterior.window.high));
  const width = BIN_WIDTHS.find((candidate) => span / candidate <= MOST_BINS) ?? Math.ceil(span / MOST_BINS);
  const bins = Math.ceil(span / width);
  const prior = store.forecaster.customer([forecast.lastVisit]).posterior;
  return Array.from({ length: bins }, (_, index): GapBin => {
    const [from, to] = [index * width + 1, (index + 1) * width];
    return {
      from,
      to,
      count: gaps.filter((gap) => gap >= from && (gap <= to || index === bins - 1)).length,
      prior: chanceOfGap(prior, from, to),
      posterior: chanceOfGap(forecast.posterior, from, to),
    };
  });
}
