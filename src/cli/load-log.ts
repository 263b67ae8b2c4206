import type { ReadOptions } from "../files/reader/options.js";
import { Tally } from "../files/reader/sale.js";
import { type FileVisit, type LoggedCustomer, readVisitLog, readVisits, type VisitLog } from "../files/visit-log.js";
import type { Day } from "../model/day.js";
import { ALWAYS_OPEN, type ShopCalendar } from "../model/open-days.js";
import type { FileOptions } from "./options.js";
import { describeLeftOut, warn } from "./output.js";

export function spanOf(customers: readonly LoggedCustomer[]): { first: Day; last: Day } {
  const span = { first: Infinity, last: -Infinity };
  for (const { days } of customers) {
    span.first = Math.min(span.first, days[0]);
    span.last = Math.max(span.last, days[days.length - 1]);
  }
  return span;
}

export async function calendarOf(country: string | undefined, from: Day, to: Day): Promise<ShopCalendar> {
  if (!country) return ALWAYS_OPEN;
  const { publicHolidays } = await import("../stores/holidays.js");
  return { closedDays: [], holidays: publicHolidays(country.toUpperCase(), from, to) };
}

function warnOfUnusedRows(tally: Tally): void {
  for (const { line, reason } of tally.firstRejected) warn(`Line ${line} was rejected: ${reason}`);
  const more = tally.rejected - tally.firstRejected.length;
  if (more > 0) warn(`${more} more ${more === 1 ? "row was" : "rows were"} rejected.`);
  const leftOut = describeLeftOut(tally.leftOut);
  if (leftOut) warn(`Left out: ${leftOut}.`);
  tally.warnings().forEach(warn);
}

async function withCurrency(options: FileOptions): Promise<ReadOptions> {
  if (options.currency || !options.country) return options;
  const { currencyOf } = await import("../platform/money.js");
  return { ...options, currency: currencyOf(options.country) };
}

/** Reads a whole log, and warns on standard error of the rows that are not in it. */
export async function loadVisitLog(path: string, options: FileOptions): Promise<VisitLog> {
  const log = await readVisitLog(path, await withCurrency(options));
  warnOfUnusedRows(log.tally);
  return log;
}

/** The same for a command that needs each visit and its time. */
export async function* streamVisits(path: string, options: FileOptions): AsyncGenerator<FileVisit[]> {
  const tally = new Tally();
  yield* readVisits(path, await withCurrency(options), tally);
  warnOfUnusedRows(tally);
}
