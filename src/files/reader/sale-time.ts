import { type Day, MS_PER_DAY } from "../../model/day.js";
import { MINUTE, ROLLOVER_MINUTE } from "../../platform/clock.js";
import { narrow, quote, remembering } from "../values/text.js";
import { dateAndTimeReader, MINUTES_PER_DAY, parseTimeCell } from "../values/times.js";
import type { Conventions } from "./conventions.js";
import type { HeadedTable } from "./header.js";
import type { SaleTime } from "./sale.js";

/** What the shop's wall clock shows at an instant. */
export type WallClock = (instant: number) => { day: Day; minute: number };

function onVisitDay(day: Day, minute: number, instant: number | null): SaleTime {
  const shift = Math.floor((minute - ROLLOVER_MINUTE) / MINUTES_PER_DAY);
  return { day: day + shift, minute: minute - shift * MINUTES_PER_DAY, instant };
}

/** Makes the reader of when a row happened. It answers with a reason if the row cannot be used. */
export function saleTimeReader(
  { table, columns }: HeadedTable,
  { dateOrder, midnightIsBareDate }: Conventions,
  wallClock: WallClock | undefined,
): (row: string[]) => SaleTime | string {
  const { date: [dateColumn] = [], time: [timeColumn] = [] } = columns.roles;
  const readDate = dateAndTimeReader(dateOrder, table.countsFrom1904);
  const readTime = remembering(parseTimeCell);
  const inUtc = [dateColumn, timeColumn].some((column) =>
    /(?<![a-z])(?:utc|gmt)\)?$/i.test(columns.names[column] ?? ""),
  );

  return (row: string[]): SaleTime | string => {
    const cell = row[dateColumn] ?? "";
    const date = readDate(cell);
    if (!date) return narrow(cell) === "" ? "The date is missing." : `${quote(cell)} is not a date.`;
    let { time } = date;
    if (timeColumn !== undefined && !time?.minute && /[^\s-]/.test(row[timeColumn] ?? "")) {
      time = readTime(row[timeColumn]);
      if (!time) return `${quote(row[timeColumn])} is not a time of day.`;
    }
    if (!time || (time.minute === 0 && midnightIsBareDate)) return { day: date.day, minute: null, instant: null };
    const offset = time.offset ?? (inUtc ? 0 : null);
    if (offset === null) return onVisitDay(date.day, time.minute, null);
    const instant = date.day * MS_PER_DAY + Math.round((time.minute - offset) * MINUTE);
    const { day, minute } = wallClock?.(instant) ?? { day: date.day, minute: time.minute };
    return onVisitDay(day, minute, instant);
  };
}
