import { Refusal } from "../../platform/errors.js";
import { minorDigitsOf } from "../../platform/money.js";
import { quote } from "../values/text.js";
import type { Columns } from "./columns.js";
import { ConventionLearner } from "./conventions.js";
import { headedTables } from "./header.js";
import type { ReadOptions, Role } from "./options.js";
import { ReceiptReader } from "./receipts.js";
import type { Sale, Tally } from "./sale.js";
import type { WallClock } from "./sale-time.js";

/** How a file was understood. */
export interface Reading {
  /** The till's name, where the layout is a known one. */
  layout: string | null;
  header: string[];
  columns: Partial<Record<Role, string>>;
}

interface SaleBatch {
  sales: Sale[];
  reading: Reading;
  /** How much of the file or sheet has been read, from 0 to 1. */
  share: number;
}

function complaintAbout(columns: Columns): string | null {
  const absent = columns.complaintAboutAbsent();
  if (absent) return absent;
  if (columns.layout?.name.endsWith("directory")) {
    return "This is a list of customers, not of sales. Import the sales, and give this file with --customers.";
  }
  const missing = [...(columns.hasCustomer() ? [] : ["customer"]), ...(columns.roles.date ? [] : ["date"])];
  if (missing.length === 0) return null;
  const options = missing.map((role) => `--${role}-column`).join(" and ");
  return `No ${missing.join(" or ")} column was found. The file needs a header row; name other headings with ${options}.`;
}

async function wallClockOf(zone: string | undefined): Promise<WallClock | undefined> {
  if (zone === undefined) return undefined;
  const { isZone, wallTime } = await import("../../platform/local-time.js");
  if (!isZone(zone)) throw new Refusal(`${quote(zone)} is not a time zone. Give one such as Asia/Taipei.`);
  return (instant: number): ReturnType<WallClock> => wallTime(instant, zone);
}

function digitsOf(currency: string | undefined): number {
  if (currency === undefined) return 2;
  if (!Intl.supportedValuesOf("currency").includes(currency.toUpperCase())) {
    throw new Refusal(`${quote(currency)} is not a currency code. Give one such as USD.`);
  }
  return minorDigitsOf(currency);
}

/** Streams the sales of a CSV, TSV or xlsx file. Every other row is accounted for in `tally`. */
export async function* readSales(path: string, options: ReadOptions, tally: Tally): AsyncGenerator<SaleBatch> {
  const wallClock = await wallClockOf(options.zone);
  const minorDigits = digitsOf(options.currency);
  let first: { sheet: string | null; columns: string } | undefined;
  for await (const headed of headedTables(path, options, complaintAbout)) {
    const { columns, table } = headed;
    const reading = { layout: columns.layout?.name ?? null, header: columns.names, columns: columns.describe() };
    // A sheet for each month is one log; a sheet with other columns, such as a list of members, is something else.
    first ??= { sheet: table.sheet, columns: JSON.stringify(reading.columns) };
    if (first.columns !== JSON.stringify(reading.columns)) {
      tally.warn(`The sheet "${table.sheet}" has other columns than "${first.sheet}" and was not read; see --sheet.`);
      continue;
    }
    tally.sheet = table.sheet === first.sheet ? null : table.sheet;
    const learner = new ConventionLearner(headed, options);
    const receipts = new ReceiptReader(headed, tally, minorDigits, wallClock);
    for await (const rows of headed.body()) {
      yield { sales: receipts.read(rows, await learner.learn(rows)), reading, share: rows.share };
    }
    yield { sales: receipts.end(), reading, share: 1 };
  }
}
