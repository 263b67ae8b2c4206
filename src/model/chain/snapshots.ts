import { Refusal } from "../../refusal.js";
import { CHURN_STATES, type ChurnState } from "../churn-rule.js";
import { sum } from "../statistics.js";
import { formatMonth, type Month, type Move, parseMonth } from "./moves.js";

/** One month of a store. Every list runs over the chain's states. */
export interface Snapshot {
  month: Month;
  /** Moves from each state that is not absorbing, those who stayed included. */
  flows: number[][];
  /** Customers who joined or were won back in the month, by their state at its end. */
  arrivals: number[];
  /** Those of the arrivals who had churned or left before. */
  wonBack: number;
  /** The count in each state at the month's end. Someone won back is counted twice: as churned, and as they are now. */
  counts: number[];
}

export function isEnd(state: ChurnState): boolean {
  return state === "churned" || state === "left";
}

/** Every month from the first move up to `last`. Stays are worked out, so `moves` may leave them out. */
export function toSnapshots(moves: readonly Move[], states: readonly ChurnState[], last: Month): Snapshot[] {
  const zeros = (): number[] => states.map(() => 0);
  const months = moves.map(({ month }) => parseMonth(month));
  const first = months.reduce((earliest, month) => Math.min(earliest, month), last + 1);
  const snapshots = Array.from({ length: last + 1 - first }, (_, index): Snapshot => {
    return { month: first + index, flows: states.map(zeros), arrivals: zeros(), wonBack: 0, counts: zeros() };
  });
  moves.forEach((move, index) => {
    checkMove(move);
    if (months[index] <= last && move.from !== move.to) addMove(snapshots[months[index] - first], move, states);
  });
  snapshots.forEach((snapshot, index) => {
    const before = snapshots[index - 1]?.counts ?? zeros();
    const stays = before.map((count, from) => count - sum(snapshot.flows[from]));
    if (stays.some((count) => count < 0)) {
      throw new Refusal(
        `More customers leave a state in ${formatMonth(snapshot.month)} than were in it. The moves must begin with the store's first month.`,
      );
    }
    snapshot.counts = stays.map(
      (count, to) => count + snapshot.arrivals[to] + sum(snapshot.flows.map((row) => row[to])),
    );
    states.forEach((state, from) => {
      if (!isEnd(state)) snapshot.flows[from][from] = stays[from];
    });
  });
  return snapshots;
}

function checkMove({ from, to, count }: Move): void {
  if (!CHURN_STATES.includes(to) || !CHURN_STATES.includes(from ?? to) || !Number.isInteger(count) || count < 0) {
    throw new Refusal(`A move needs a whole count, and states from: ${CHURN_STATES.join(", ")}.`);
  }
}

function addMove(snapshot: Snapshot, { from, to, count }: Move, states: readonly ChurnState[]): void {
  if (from !== null && isEnd(from) && isEnd(to)) return;
  if (from !== null && !isEnd(from)) {
    // Nobody becomes new again but by churning and coming back, here within one month.
    snapshot.flows[states.indexOf(from)][states.indexOf(to === "new" ? "churned" : to)] += count;
    if (to !== "new") return;
  }
  snapshot.arrivals[states.indexOf(to)] += count;
  if (from !== null) snapshot.wonBack += count;
}
