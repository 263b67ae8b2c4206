import { type Day, MS_PER_DAY } from "../../model/day.js";

export const DATE_ORDERS = ["dmy", "mdy", "ymd"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

const FIRST_YEAR = 1970;
const LAST_YEAR = 2099;
const MONTHS = "january february march april may june july august september october november december".split(" ");
/** The year before each era's first: the Republic of China, Reiwa and Heisei. */
const ERAS: Record<string, number> = { 民國: 1911, 民国: 1911, 令和: 2018, r: 2018, 平成: 1988, h: 1988 };

const WEEKDAY = /\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?|\([^)]{1,3}\)|(?:星期|週|周)[一二三四五六日天]|.曜日/g;
const YEAR_FIRST = /^(民國|民国|令和|平成|r|h)? ?(\d{1,4}) ?[-/.年] ?(\d{1,2}) ?[-/.月] ?(\d{1,2}) ?[日號号.]?$/;
const UNORDERED = /^(\d{1,2}) ?[-/. ] ?(\d{1,2}) ?[-/. ] ?(\d{4}|\d{2})\.?$/;
const COMPACT = /^(\d{4}|1\d{2})(\d{2})(\d{2})(?:\.0+)?$/;
const DAY_THEN_NAME = /^(?<day>\d{1,2})(?:st|nd|rd|th)?[-/. ]*(?<month>[a-z]{3,9})[-/., ]*(?<year>\d{4}|\d{2})$/;
const NAME_THEN_DAY = /^(?<month>[a-z]{3,9})[-/. ]*(?<day>\d{1,2})(?:st|nd|rd|th)?[-/., ]+(?<year>\d{4}|\d{2})$/;
const YEAR_THEN_NAME = /^(?<year>\d{4})[-/. ]*(?<month>[a-z]{3,9})[-/. ]*(?<day>\d{1,2})$/;

function dayOf(year: number, month: number, date: number): Day | null {
  if (year < FIRST_YEAR || year > LAST_YEAR || month < 1 || month > 12) return null;
  const time = Date.UTC(year, month - 1, date);
  return new Date(time).getUTCDate() === date ? time / MS_PER_DAY : null;
}

function fullYear(digits: string): number {
  const year = Number(digits);
  if (digits.length === 3) return year + ERAS.民國;
  if (digits.length > 2) return year;
  return year + (year < 70 ? 2000 : 1900);
}

function bare(text: string): string {
  return text
    .toLowerCase()
    .replace(WEEKDAY, "")
    .replace("元年", "1年")
    .replace(/^[ ,]+|(?:[ ,]| at)+$/g, "");
}

/** Whether the text is three numbers, such as 03/04/26, that could be in more than one order. */
export function needsOrder(text: string): boolean {
  return UNORDERED.test(bare(text));
}

/** Reads a date without a time; null if there is no such date, or if it needs an order and has none. */
export function parseDate(text: string, order: DateOrder | null): Day | null {
  const date = bare(text);
  const unordered = UNORDERED.exec(date);
  if (unordered) {
    if (!order) return null;
    const part = (letter: string): string => unordered[order.indexOf(letter) + 1];
    return dayOf(fullYear(part("y")), Number(part("m")), Number(part("d")));
  }
  const [, era, year, month, day] = YEAR_FIRST.exec(date) ?? [];
  if (era) return dayOf(ERAS[era] + Number(year), Number(month), Number(day));
  if (year) return year.length > 1 ? dayOf(fullYear(year), Number(month), Number(day)) : null;
  const compact = COMPACT.exec(date);
  if (compact) return dayOf(fullYear(compact[1]), Number(compact[2]), Number(compact[3]));
  const named = (DAY_THEN_NAME.exec(date) ?? NAME_THEN_DAY.exec(date) ?? YEAR_THEN_NAME.exec(date))?.groups;
  if (!named) return null;
  return dayOf(fullYear(named.year), MONTHS.findIndex((name) => name.startsWith(named.month)) + 1, Number(named.day));
}

/** A spreadsheet's count of days. */
export function dayOfSerial(serial: number, countsFrom1904: boolean): Day | null {
  const day = serial - (countsFrom1904 ? 24_107 : 25_569);
  return day >= 0 && day * MS_PER_DAY < Date.UTC(LAST_YEAR + 1) ? day : null;
}
