import { type Day, MS_PER_DAY } from "../../model/day.js";
import { type DateOrder, dayOfSerial, parseDate } from "./dates.js";
import { narrow, remembering } from "./text.js";

export const MINUTES_PER_DAY = 1440;
const SECONDS_PER_DAY = 86_400;

interface TimeOfDay {
  /** Since midnight. Japanese tills count on past 24:00. */
  minute: number;
  /** Minutes ahead of UTC, where the text says. */
  offset: number | null;
}

interface DateAndTime {
  day: Day;
  time: TimeOfDay | null;
}

const TIME_START =
  /(?:[上下中]午|午[前後]|晚上|凌晨|早上)? ?(?<![\d:])\d{1,2}[:時點时]|(?<=\d{8})[T ]?\d{6}(?:Z|[-+]\d{4})?$/;
const TIME =
  /^(?<before>[上下中]午|午[前後]|晚上|凌晨|早上)? ?t?(?<hour>\d{1,2})(?:[:時點时h.]?(?<minute>[0-5]\d)分?(?::?(?<second>[0-5]\d(?:[.,]\d+)?)秒?)?|[時點时]|(?= ?[ap])) ?(?:(?<half>[ap])\.? ?m?\.?)? ?(?<zone>z|utc|gmt|[a-z]{1,3}t)? ?(?:(?<sign>[-+])(?<hours>[01]?\d):?(?<minutes>[0-5]\d)?)?(?: [a-z]{3,4}| \(.*\))?$/;
const AFTERNOON = ["p", "下午", "午後", "晚上"];
const DAY_FRACTION = /^(?:0|0?[.,]\d+|\d(?:\.\d+)?e-\d+)$/;
const SERIAL = /^\d{5}(?:[.,]\d+)?$/;
const UNIX_TIME = /^(\d{9,10})(?:\d{3}|\.\d+)?$/;
const LONGEST = 80;

/** Reads 21:50, 9:50:48 PM, 下午 09:50, 21時50分, 215048, 21:50:48-04:00, or a spreadsheet's fraction of a day. */
export function parseTime(cell: string): TimeOfDay | null {
  const text = narrow(cell).toLowerCase();
  if (DAY_FRACTION.test(text)) {
    return { minute: Math.round(Number(text.replace(",", ".")) * SECONDS_PER_DAY) / 60, offset: null };
  }
  const parts = TIME.exec(text)?.groups;
  if (!parts) return null;
  const half = parts.half ?? parts.before;
  let hour = Number(parts.hour);
  if (hour > (half ? 23 : 29)) return null;
  if (half === "晚上" && hour === 12) hour = 24;
  else if (half === "中午") hour += hour < 3 ? 12 : 0;
  else if (half && hour <= 12) hour = (hour % 12) + (AFTERNOON.includes(half) ? 12 : 0);
  const seconds = Number.parseInt(parts.second ?? "0", 10);
  const minute = hour * 60 + Number(parts.minute ?? 0) + seconds / 60;
  if (parts.sign) {
    return { minute, offset: (parts.sign === "-" ? -1 : 1) * (Number(parts.hours) * 60 + Number(parts.minutes ?? 0)) };
  }
  // Other abbreviations, such as CST, each name several zones, so they are taken to be the shop's own.
  return { minute, offset: ["z", "utc", "gmt"].includes(parts.zone) ? 0 : null };
}

/** Splits a cell into its date and its time; either may be empty. */
export function splitDateAndTime(cell: string): [date: string, time: string] {
  const text = narrow(cell.length > LONGEST ? cell.trim().slice(0, LONGEST) : cell);
  const at = text.search(TIME_START);
  if (at < 0) return [text, ""];
  return [text.slice(0, text[at - 1] === "T" ? at - 1 : at), text.slice(at)];
}

/** Reads a cell of a time column, which may repeat the date. */
export function parseTimeCell(cell: string): TimeOfDay | null {
  return parseTime(splitDateAndTime(cell)[1] || cell.replace(/^\d{5}(?=\.\d+$)/, "0").slice(0, LONGEST));
}

function fromSeconds(seconds: number, offset: number | null): { days: number; time: TimeOfDay } {
  return { days: Math.floor(seconds / SECONDS_PER_DAY), time: { minute: (seconds % SECONDS_PER_DAY) / 60, offset } };
}

function parseNumber(text: string, countsFrom1904: boolean): DateAndTime | null {
  if (SERIAL.test(text)) {
    const { days, time } = fromSeconds(Math.round(Number(text.replace(",", ".")) * SECONDS_PER_DAY), null);
    const day = dayOfSerial(days, countsFrom1904);
    return day === null ? null : { day, time: time.minute === 0 ? null : time };
  }
  const seconds = UNIX_TIME.exec(text)?.[1];
  if (!seconds || text.length === 12) return null;
  const { days, time } = fromSeconds(Number(seconds), 0);
  return days * MS_PER_DAY < Date.UTC(2100) ? { day: days, time } : null;
}

/** Makes the reader of one file's date cells, each of which may also hold a time. */
export function dateAndTimeReader(
  order: DateOrder | null,
  countsFrom1904: boolean,
): (cell: string) => DateAndTime | null {
  const readDate = remembering((text): DateAndTime | null => {
    const day = parseDate(text, order);
    return day === null ? parseNumber(text, countsFrom1904) : { day, time: null };
  });
  const readTime = remembering(parseTime);
  const read = (cell: string): DateAndTime | null => {
    const [dateText, timeText] = splitDateAndTime(cell);
    const date = readDate(dateText);
    if (!date || !timeText) return date;
    const time = readTime(timeText);
    return time && { day: date.day, time };
  };
  // A cell with a time seldom repeats, though its two halves do.
  const readShort = remembering(read);
  return (cell: string): DateAndTime | null => (cell.length <= 10 ? readShort(cell) : read(cell));
}
