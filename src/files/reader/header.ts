import { Refusal } from "../../platform/errors.js";
import { tablesOf } from "../tables/open.js";
import { LIMITS, type Rows, type Table, tooLarge } from "../tables/table.js";
import { quote } from "../values/text.js";
import { Columns } from "./columns.js";
import type { ReadOptions } from "./options.js";

/** Titles and notes above the header may take this many filled rows. */
const HEADER_WITHIN = 30;
const NAMES_SHOWN = 25;

export interface HeadedTable {
  table: Table;
  columns: Columns;
  /** The rows below the header, from the top at each call. */
  body(): AsyncGenerator<Rows>;
}

/** Says what keeps a row from being the header, or null if nothing does. */
type HeaderCheck = (columns: Columns) => string | null;

interface Search {
  check: HeaderCheck;
  options: ReadOptions;
  /** The row that came nearest to being a header, for the message if none is. */
  nearest?: { columns: Columns; complaint: string; score: number };
}

function below(rows: Rows, line: number): Rows {
  if (rows.lines[0] > line) return rows;
  const from = rows.lines.findLastIndex((start) => start <= line) + 1;
  return { cells: rows.cells.slice(from), lines: rows.lines.slice(from), share: rows.share };
}

function tryAsHeader(row: string[], line: number, search: Search): Columns | null {
  if (row.length > LIMITS.columns) throw tooLarge(`Line ${line} has over ${LIMITS.columns} columns`);
  const columns = new Columns(row, search.options);
  const complaint = search.check(columns);
  if (complaint === null) return columns;
  const score = Object.keys(columns.roles).length * LIMITS.columns + columns.names.filter(Boolean).length;
  if (score > (search.nearest?.score ?? 0)) search.nearest = { columns, complaint, score };
  return null;
}

/** Reads on from `source` up to the header, and leaves the rest of it unread. */
async function findHeader(table: Table, source: AsyncGenerator<Rows>, search: Search): Promise<HeadedTable | null> {
  let tried = 0;
  for (let next = await source.next(); !next.done; next = await source.next()) {
    const rows = next.value;
    for (const [index, row] of rows.cells.entries()) {
      if (row.every((cell) => cell.trim() === "")) continue;
      if (++tried > HEADER_WITHIN) return null;
      const line = rows.lines[index];
      const columns = tryAsHeader(row, line, search);
      if (!columns) continue;
      let begun = false;
      async function* body(): AsyncGenerator<Rows> {
        const again = begun;
        begun = true;
        if (!again) yield below(rows, line);
        for await (const more of again ? table.rows() : source) yield below(more, line);
      }
      return { table, columns, body };
    }
  }
  return null;
}

function noHeader({ nearest }: Search): Refusal {
  if (!nearest) return new Refusal("The file is empty.", "invalid", "file-empty");
  const names = nearest.columns.names.filter(Boolean);
  const shown = names.slice(0, NAMES_SHOWN).map(quote).join(", ") + (names.length > NAMES_SHOWN ? ", …" : "");
  return new Refusal(`${nearest.complaint} The row most like a header has: ${shown}.`, "invalid", "file-columns");
}

/** Each table of the file that has a header which passes the check. Refuses if there is none. */
export async function* headedTables(
  path: string,
  options: ReadOptions,
  check: HeaderCheck,
): AsyncGenerator<HeadedTable> {
  const search: Search = { check, options };
  let found = false;
  for await (const table of tablesOf(path, options)) {
    const source = table.rows();
    try {
      const headed = await findHeader(table, source, search);
      found ||= headed !== null;
      if (headed) yield headed;
    } finally {
      await source.return(undefined);
    }
  }
  if (!found) throw noHeader(search);
}
