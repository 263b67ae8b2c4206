import { Refusal } from "../../platform/errors.js";

/** Some consecutive rows of a file or sheet, as text. */
export interface Rows {
  cells: string[][];
  /** The line of the file, or the row of the sheet, on which each row begins. */
  lines: number[];
  /** How much of the table has been read, from 0 to 1. */
  share: number;
}

export interface Table {
  /** Its name in a workbook; null for a text file. */
  sheet: string | null;
  /** Old Mac workbooks count their dates from 1904. */
  countsFrom1904: boolean;
  /** False for a pipe, whose rows come only once. */
  rereadable: boolean;
  rows(): AsyncGenerator<Rows>;
}

export const MB = 1024 * 1024;

export const LIMITS = {
  fileBytes: 1024 * MB,
  rows: 10_000_000,
  rowCharacters: MB,
  columns: 1000,
  /** The parts of a workbook that are held in memory, such as its shared text. */
  heldBytes: 128 * MB,
  zipEntries: 10_000,
  /** Real sheets pack about ten to one. */
  zipRatio: 200,
  xmlDepth: 64,
  customers: 1_000_000,
} as const;

export function tooLarge(what: string): Refusal {
  return new Refusal(`${what}, which is past the limit.`, "too-large");
}

export function checkFileSize(bytes: number): void {
  if (bytes > LIMITS.fileBytes) throw tooLarge(`The file is larger than ${LIMITS.fileBytes / MB} MB`);
}

export function checkRowCount(rows: number, limit: number = LIMITS.rows): void {
  if (rows > limit) throw tooLarge(`The file has more than ${limit.toLocaleString("en")} rows`);
}
