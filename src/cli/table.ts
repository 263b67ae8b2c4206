import { printable } from "./output.js";

/** Chinese, Japanese and Korean characters, and full-width forms, take two columns of a terminal. */
const WIDE = /[\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60\uffe0-\uffe6]/g;

function widthOf(text: string): number {
  return text.length + (text.match(WIDE)?.length ?? 0);
}

/** Aligned columns; a column of numbers is set to the right. */
export function formatTable(header: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  const cells = [header, ...rows].map((row) => row.map((cell) => printable(String(cell))));
  const columns = header.map((_, column) => ({
    width: cells.reduce((widest, row) => Math.max(widest, widthOf(row[column])), 0),
    numeric: cells.slice(1).every((row) => /^[-+–\d.,% ]*$/.test(row[column])),
  }));
  const align = (cell: string, column: number): string => {
    const padding = " ".repeat(columns[column].width - widthOf(cell));
    return columns[column].numeric ? padding + cell : cell + padding;
  };
  return cells.map((row) => row.map(align).join("  ").trimEnd()).join("\n");
}
