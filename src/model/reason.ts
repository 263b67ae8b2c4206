import { type Day, weekdayOf } from "./day.js";

/** Why a customer is forecast as they are, in parts that a page can put into any language. */
export interface Reason {
  cycleDays: number;
  /** The cycle as a person would say it. */
  every: { count: number; unit: "day" | "week" | "month" };
  /** 0 is Monday; null when they have no such habit. */
  usualWeekday: number | null;
  /** With one visit day, the cycle is that of the store's other customers. */
  isFirstVisit: boolean;
  /** The store has too few visits to fit, so its trade's preset stands in. */
  isPreset: boolean;
}

const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const RECENT_VISITS = 12;
const LEAST_HABIT_VISITS = 3;
const LEAST_HABIT_SHARE = 0.6;
const DAYS_PER_MONTH = 30.44;

function usualWeekday(visitDays: readonly Day[]): number | null {
  const recent = visitDays.slice(-RECENT_VISITS);
  const counts = [0, 0, 0, 0, 0, 0, 0];
  for (const day of recent) counts[weekdayOf(day)]++;
  const most = Math.max(...counts);
  return most >= LEAST_HABIT_VISITS && most >= LEAST_HABIT_SHARE * recent.length ? counts.indexOf(most) : null;
}

function spoken(days: number): Reason["every"] {
  const whole = Math.max(1, Math.round(days));
  if (whole < 13 && whole !== 7) return { count: whole, unit: "day" };
  if (whole < 74) return { count: Math.round(days / 7), unit: "week" };
  return { count: Math.round(days / DAYS_PER_MONTH), unit: "month" };
}

export function reasonFor(visitDays: readonly Day[], cycleDays: number, isPreset: boolean): Reason {
  return {
    cycleDays,
    every: spoken(cycleDays),
    usualWeekday: usualWeekday(visitDays),
    isFirstVisit: visitDays.length === 1,
    isPreset,
  };
}

/** In English: "about every 5 weeks, usually on Saturday". */
export function describeReason({ every, usualWeekday, isFirstVisit, isPreset }: Reason): string {
  const cycle = `about every ${every.count === 1 ? every.unit : `${every.count} ${every.unit}s`}`;
  const habit = usualWeekday === null ? "" : `, usually on ${WEEKDAYS[usualWeekday]}`;
  return `${isFirstVisit ? "one visit; others come " : ""}${cycle}${habit}${isPreset ? " (from the preset)" : ""}`;
}
