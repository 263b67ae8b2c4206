import { type Command, Option } from "commander";
import { NAMED_COLUMNS, type ReadOptions } from "../files/reader/options.js";
import type { LeftOut, Tally } from "../files/reader/sale.js";
import type { FileVisit, VisitLog } from "../files/visit-log.js";
import { printable } from "./output.js";

export interface FileOptions extends ReadOptions {
  country?: string;
}

/** The options that say how a file is written. */
export function addFormatOptions(command: Command): Command {
  command
    .optionsGroup("Reading the file (needed only if it cannot be told from the file):")
    .option("--encoding <name>", "shift_jis, big5, windows-1252, utf-16le and so on (default: utf-8)")
    .option("--sheet <name>", "the one sheet of a workbook to read")
    .addOption(new Option("--date-order <order>", "how to read 03/04/26").choices(["dmy", "mdy", "ymd"]))
    .addOption(new Option("--decimal <mark>", "the decimal mark in amounts").choices(["point", "comma"]));
  for (const [role, holds] of Object.entries(NAMED_COLUMNS)) command.option(`--${role}-column <heading>`, holds);
  return command.optionsGroup("Options:");
}

/** For a command that works on a file alone, and so has no store to tell it where the shop is. */
export function addFileOptions(command: Command): Command {
  command
    .option("--zone <zone>", "the shop's time zone, such as Asia/Taipei")
    .option("--country <code>", "the shop's country, such as TW")
    .option("--currency <code>", "the currency of the amounts, such as TWD (default: the country's)");
  return addFormatOptions(command);
}

/** Such as "3 anonymous, 1 refunded"; empty if nothing was left out. */
export function describeLeftOut({ anonymous, refunds, voids, other }: LeftOut): string {
  return Object.entries({ anonymous, refunded: refunds, "voided or cancelled": voids, "not a sale": other })
    .filter(([, count]) => count > 0)
    .map(([kind, count]) => `${count} ${kind}`)
    .join(", ");
}

export function warn(warning: string): void {
  console.error(`warning: ${printable(warning)}`);
}

function warnOf(tally: Tally): void {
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
  const { readVisitLog } = await import("../files/visit-log.js");
  const log = await readVisitLog(path, await withCurrency(options));
  warnOf(log.tally);
  return log;
}

/** The same for a command that needs each visit and its time. */
export async function* streamVisits(path: string, options: FileOptions): AsyncGenerator<FileVisit[]> {
  const { readVisits } = await import("../files/visit-log.js");
  const tally = new (await import("../files/reader/sale.js")).Tally();
  yield* readVisits(path, await withCurrency(options), tally);
  warnOf(tally);
}
