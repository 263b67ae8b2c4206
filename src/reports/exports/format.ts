import Papa from "papaparse";
import type { ExportFormat } from "./kinds.js";

export type Cell = string | number | boolean | null;
export type Pages<Row> = AsyncIterable<Row[]>;

/** What a spreadsheet would run as a formula. A leading apostrophe makes it text. */
const FORMULA = /^[\t\r\n]|^\s*[=+\-@＝＋－＠]/;
/** Tells Excel that the file is UTF-8. */
const BYTE_ORDER_MARK = "\ufeff";

function csvLines(rows: Cell[][]): string {
  // An Excel that splits at semicolons would otherwise start a new cell inside a name.
  const quotes = (cell: Cell): boolean => typeof cell === "string" && /[;\t]/.test(cell);
  return `${Papa.unparse(rows, { escapeFormulae: FORMULA, quotes })}\r\n`;
}

async function* asCsv<Column extends string>(
  columns: readonly Column[],
  pages: Pages<Record<Column, Cell>>,
): AsyncGenerator<string> {
  yield BYTE_ORDER_MARK + csvLines([[...columns]]);
  for await (const rows of pages) {
    if (rows.length > 0) yield csvLines(rows.map((row) => columns.map((column) => row[column])));
  }
}

async function* asJson(pages: Pages<object>): AsyncGenerator<string> {
  let opening = "[";
  for await (const rows of pages) {
    if (rows.length === 0) continue;
    yield `${opening}\n${rows.map((row) => JSON.stringify(row)).join(",\n")}`;
    opening = ",";
  }
  yield opening === "[" ? "[]\n" : "\n]\n";
}

export function serialize<Column extends string>(
  format: ExportFormat,
  columns: readonly Column[],
  pages: Pages<Record<Column, Cell>>,
): AsyncIterable<string> {
  return format === "csv" ? asCsv(columns, pages) : asJson(pages);
}
