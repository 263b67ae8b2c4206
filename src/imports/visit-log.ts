import { readFile } from "node:fs/promises";
import Papa from "papaparse";
import { type Day, parseDay } from "../model/day.js";
import { Refusal } from "../platform/errors.js";

export interface ReadOptions {
  zone?: string;
  country?: string;
}

export interface FileVisit {
  line: number;
  key: string;
  /** The visit day: a time before 04:00 belongs to the evening before. */
  day: Day;
  /** Minutes on the wall clock since the midnight that begins `day`, so 01:30 that night is 1530; null for a bare date. */
  minute: number | null;
  /** Milliseconds since 1970, where the file says which zone its times are in. */
  instant: number | null;
  amount: number | null;
}

export interface RejectedRow {
  line: number;
  reason: string;
}

export interface LeftOut {
  anonymous: number;
  refunds: number;
  voids: number;
  other: number;
}

export interface VisitBatch {
  visits: FileVisit[];
  rejected: RejectedRow[];
  leftOut: LeftOut;
}

export interface LoggedCustomer {
  key: string;
  /** Sorted and distinct. */
  days: Day[];
  /** For each day, in the currency's minor unit. */
  spend: (number | null)[];
}

export interface VisitLog {
  customers: LoggedCustomer[];
  rejected: number;
  leftOut: LeftOut;
}

export async function* readVisits(path: string, _options: ReadOptions): AsyncGenerator<VisitBatch> {
  const text = await readFile(path, "utf8").catch((): never => {
    throw new Refusal(`${path} cannot be read.`);
  });
  const rows = Papa.parse<string[]>(text, { delimiter: ",", skipEmptyLines: true }).data;
  const batch: VisitBatch = { visits: [], rejected: [], leftOut: { anonymous: 0, refunds: 0, voids: 0, other: 0 } };
  const days = new Map<string, Day | null>();
  for (let index = 1; index < rows.length; index++) {
    const [key, date = ""] = rows[index];
    if (!days.has(date)) days.set(date, parseDay(date));
    const day = days.get(date) ?? null;
    if (day === null) batch.rejected.push({ line: index + 1, reason: `"${date}" is not a date.` });
    else batch.visits.push({ line: index + 1, key, day, minute: null, instant: null, amount: null });
  }
  yield batch;
}

export async function readVisitLog(path: string, options: ReadOptions): Promise<VisitLog> {
  const days = new Map<string, Day[]>();
  const log: VisitLog = { customers: [], rejected: 0, leftOut: { anonymous: 0, refunds: 0, voids: 0, other: 0 } };
  for await (const batch of readVisits(path, options)) {
    log.rejected += batch.rejected.length;
    for (const { key, day } of batch.visits) {
      const known = days.get(key);
      if (known) known.push(day);
      else days.set(key, [day]);
    }
  }
  for (const [key, all] of days) {
    const distinct = [...new Set(all)].sort((a: Day, b: Day): number => a - b);
    log.customers.push({ key, days: distinct, spend: distinct.map((): null => null) });
  }
  return log;
}
