import { createReadStream } from "node:fs";
import { createRequire } from "node:module";
import { TextDecoder } from "node:util";
import type { ParseResult } from "papaparse";
import { Refusal } from "../../platform/errors.js";
import { checkFileSize, checkRowCount, LIMITS, type Rows, type Table, tooLarge } from "./table.js";

// Importing a CommonJS package makes Node scan its source for exports, which takes longer than reading a small log.
const Papa: typeof import("papaparse") = createRequire(import.meta.url)("papaparse");

/** A comma comes last, since names, dates and amounts hold commas whatever the separator is. */
const SEPARATORS = ["\t", ";", "|", ","];
const QUOTED = '"[^"]*(?:""[^"]*)*"';

function decoderFor(encoding: string): (bytes?: Buffer) => string {
  let decoder: TextDecoder;
  try {
    decoder = new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new Refusal(`"${encoding}" is not a known encoding. Try shift_jis, big5, windows-1252 or utf-16le.`);
  }
  return (bytes?: Buffer): string => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      throw new Refusal(
        `The file is not ${decoder.encoding.toUpperCase()} text. Name its encoding with --encoding: shift_jis (Japan), ` +
          "big5 (Taiwan), gbk (China), windows-1252 (Western Windows) or utf-16le (Excel's Unicode text).",
        "invalid",
        "file-encoding",
      );
    }
  };
}

/** The separator that most of the first lines have. */
function separatorOf(text: string): string {
  const lines = text.replace(new RegExp(QUOTED, "g"), "").split("\n", 200);
  const counts = SEPARATORS.map((mark) => lines.filter((line) => line.includes(mark)).length);
  return SEPARATORS[counts.indexOf(Math.max(...counts))];
}

/** The parser takes a quotation mark after a space as part of the value. */
function withoutPadding(text: string, separator: string): string {
  if (!text.includes(`${separator} "`)) return text;
  return text.replace(new RegExp(`(^|[${separator}]) *(${QUOTED})`, "gm"), "$1$2");
}

function lineBreaksIn(row: string[]): number {
  return row.reduce((count, cell) => count + (cell.includes("\n") ? cell.split("\n").length - 1 : 0), 0);
}

/** Turns pieces of text into whole rows, and keeps an unfinished row for the next piece. */
class RowSplitter {
  private rest = "";
  private line = 1;
  private separator: string | undefined;
  private endedWithReturn = false;

  take(piece: string, share: number, last: boolean): Rows {
    const fresh = this.endedWithReturn && piece.startsWith("\n") ? piece.slice(1) : piece;
    this.endedWithReturn = piece.endsWith("\r");
    const joined = this.rest + fresh.replace(/\r\n?/g, "\n");
    if (last || joined.includes("\n")) this.separator ??= separatorOf(joined);
    const delimiter = this.separator ?? ",";
    const text = withoutPadding(joined, delimiter);
    const parsed: ParseResult<string[]> = new Papa.Parser({ delimiter, newline: "\n" }).parse(text, 0, !last);
    const quoted = text.includes('"');
    const lines = parsed.data.map((row) => {
      const start = this.line;
      this.line += quoted ? 1 + lineBreaksIn(row) : 1;
      return start;
    });
    // A stray quotation mark swallows the rows after it, so reading on would lose them.
    const broken = parsed.errors.find(({ row = 0 }) => row < lines.length);
    if (broken) throw new Refusal(`Line ${lines[broken.row ?? 0]} has a quotation mark that is not properly closed.`);
    this.rest = text.slice(parsed.meta.cursor);
    if (this.rest.length > LIMITS.rowCharacters) {
      throw tooLarge(`Line ${this.line}, or a quotation that opens on it, runs on for over a million characters`);
    }
    checkRowCount(this.line - 2);
    return { cells: parsed.data, lines, share };
  }
}

/** `size` is null for a pipe. */
export function textTable(path: string, size: number | null, encoding = "utf-8"): Table {
  async function* rows(): AsyncGenerator<Rows> {
    const decode = decoderFor(encoding);
    const splitter = new RowSplitter();
    let bytesRead = 0;
    for await (const bytes of createReadStream(path)) {
      bytesRead += bytes.length;
      checkFileSize(bytesRead);
      yield splitter.take(decode(bytes), size ? bytesRead / size : 0, false);
    }
    yield splitter.take(decode(), 1, true);
  }
  return { sheet: null, countsFrom1904: false, rereadable: size !== null, rows };
}
