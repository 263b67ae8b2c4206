import { Refusal } from "../../refusal.js";
import type { Day } from "../day.js";

export type History = readonly Day[];

/** Each forecast is judged on this many days. */
export const HORIZON = 28;
export const LEAST_DAYS = 2 * HORIZON;

const MOST_CUT_OFFS = 6;
const LEAST_SPACING = 7;
const SHARE_TO_LEARN_FROM = 1 / 3;

interface Schedule {
  start: Day;
  /** The day after the last visit. */
  end: Day;
  cutOffs: Day[];
}

/** Even steps, from the day by which a third of the visits were made to the last day that can still be judged. */
export function scheduleCutOffs(histories: readonly History[]): Schedule {
  const days = Int32Array.from(histories.flat()).sort();
  if (days.length === 0) throw new Refusal("A backtest needs visits, and there are none.");
  const [start, end] = [days[0], days[days.length - 1] + 1];
  if (end - start < LEAST_DAYS) {
    throw new Refusal(
      `A backtest needs ${LEAST_DAYS} days of visits, half to learn from and half to check against, and these span ${end - start}.`,
    );
  }
  const last = end - HORIZON;
  const learnt = days[Math.floor(days.length * SHARE_TO_LEARN_FROM)];
  const first = Math.max(start + HORIZON, Math.min(learnt, last - HORIZON));
  const steps = Math.min(MOST_CUT_OFFS - 1, Math.floor((last - first) / LEAST_SPACING));
  const cutOffs = Array.from(
    { length: steps + 1 },
    (_, step) => first + Math.round((step * (last - first)) / (steps || 1)),
  );
  return { start, end, cutOffs };
}
