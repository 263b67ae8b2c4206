import stringWidth from "fast-string-width";
import { markdownTable } from "markdown-table";
import { printable } from "./output.js";

const NUMBER = /^[-+–\d.,% ]*$/;
/** Stands in for a cell's own "|" while that marks the columns. No cell has one, since `printable` removes it. */
const OWN_BAR = "\0";
/** ASCII without controls or "|". Nearly every cell is, and needs neither cleaning nor measuring. */
const PLAIN = /^[ -{}~]*$/;

function cellText(cell: string | number): string {
  const text = String(cell);
  return PLAIN.test(text) ? text : printable(text).replaceAll("|", OWN_BAR);
}

function widthOf(text: string): number {
  return PLAIN.test(text) ? text.length : stringWidth(text, { controlWidth: 1 });
}

/**
 * Aligned columns; a column of numbers is set to the right. This is a Markdown table without its rules, because the
 * libraries that draw terminal tables take several times as long on a large store.
 */
export function formatTable(header: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  const [titles, ...body] = [header, ...rows].map((row) => row.map(cellText));
  const table = markdownTable([titles, ...body], {
    align: titles.map((_, column) => (body.every((row) => NUMBER.test(row[column])) ? "right" : null)),
    stringLength: widthOf,
    padding: false,
    delimiterStart: false,
  });
  const lines = table.replaceAll("|", "  ").replaceAll(OWN_BAR, "|").split("\n").toSpliced(1, 1);
  return lines.map((line) => line.trimEnd()).join("\n");
}
