import { Refusal } from "../../refusal.js";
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
