import { Refusal } from "../../refusal.js";
import { CHURN_STATES, type ChurnState } from "../churn-rule.js";
import { type Day, formatDay, MS_PER_DAY } from "../day.js";

/** A calendar month, as whole months since January 1970. */
export type Month = number;

export function monthOf(day: Day): Month {
  const date = new Date(day * MS_PER_DAY);
  return (date.getUTCFullYear() - 1970) * 12 + date.getUTCMonth();
}

export function firstDayOf(month: Month): Day {
  return Date.UTC(1970, month) / MS_PER_DAY;
}

export function formatMonth(month: Month): string {
  return formatDay(firstDayOf(month)).slice(0, 7);
}

export function parseMonth(text: string): Month {
  if (!/^\d{4}-(0[1-9]|1[0-2])$/.test(text)) throw new Refusal(`"${text}" is not a month; write it as YYYY-MM.`);
  return monthOf(Date.parse(text) / MS_PER_DAY);
}

/** How many customers were in `to` at the end of a month and in `from` a month before; null is not yet a customer. */
export interface Move {
  /** YYYY-MM. */
  month: string;
  from: ChurnState | null;
  to: ChurnState;
  count: number;
}

/** A customer's changes of state, in order of day. */
export type Timeline = readonly { day: Day; to: ChurnState }[];

/** All that the monthly rule needs of a customer, or of `count` customers who are alike. */
export interface MonthlyHistory {
  /** In order. One day of each month with a visit is enough. */
  days: readonly Day[];
  leftOn?: Day | null;
  count?: number;
}

const DORMANT_MONTHS_TO_CHURN = 6;

type CountMove = (month: Month, from: ChurnState | null, to: ChurnState, count: number) => void;

function collectMoves(walk: (countMove: CountMove) => void): Move[] {
  const size = CHURN_STATES.length + 1;
  const moves = new Map<number, Move>();
  walk((month, from, to, count): void => {
    if (from === to) return;
    const key = (month * size + (from ? CHURN_STATES.indexOf(from) + 1 : 0)) * size + CHURN_STATES.indexOf(to);
    const move = moves.get(key);
    if (move) move.count += count;
    else moves.set(key, { month: formatMonth(month), from, to, count });
  });
  return [...moves].sort(([a], [b]) => a - b).map(([, move]) => move);
}

/** The changes between month-end snapshots, up to the last month that ended before `asOf`. */
export function movesFromTimelines(timelines: Iterable<Timeline>, asOf: Day): Move[] {
  const unfinished = monthOf(asOf);
  return collectMoves((countMove): void => {
    for (const timeline of timelines) {
      const months = timeline.map(({ day }) => monthOf(day));
      let from: ChurnState | null = null;
      for (let index = 0; index < timeline.length && months[index] < unfinished; index++) {
        if (months[index + 1] === months[index]) continue;
        countMove(months[index], from, timeline[index].to, 1);
        from = timeline[index].to;
      }
    }
  });
}

function afterVisit(state: ChurnState | null): ChurnState {
  if (state === null || state === "churned") return "new";
  return state === "dormant" ? "returned" : "retained";
}

/** The same by the monthly rule. Without `churn`, a customer stays dormant however long they are away. */
export function movesByMonthlyRule(histories: Iterable<MonthlyHistory>, asOf: Day, churn = true): Move[] {
  const unfinished = monthOf(asOf);
  return collectMoves((countMove): void => {
    for (const { days, leftOn, count = 1 } of histories) {
      const stop = Math.min(unfinished, typeof leftOn === "number" ? monthOf(leftOn) : unfinished);
      const months = [...new Set(days.map(monthOf))].filter((month) => month < stop);
      let state: ChurnState | null = null;
      const enter = (month: Month, to: ChurnState): void => {
        countMove(month, state, to, count);
        state = to;
      };
      months.forEach((month, index) => {
        const next = months[index + 1] ?? stop;
        enter(month, afterVisit(state));
        if (next > month + 1) enter(month + 1, "dormant");
        if (churn && next > month + DORMANT_MONTHS_TO_CHURN) enter(month + DORMANT_MONTHS_TO_CHURN, "churned");
      });
      if (stop < unfinished && days.length > 0) enter(stop, "left");
    }
  });
}
