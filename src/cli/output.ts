export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

/** Users' text must not be able to steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}

/** An ISO 8601 time as its date and minute, on the clock that it was written by. */
export function shortTime(instant: string): string {
  return instant.slice(0, 16).replace("T", " ");
}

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

/** Reports long work on standard error: a bar on a terminal, a line for each tenth elsewhere. */
export function progress(label: string): (share: number) => void {
  const steps = process.stderr.isTTY ? 100 : 10;
  let shown = 0;
  return (share: number): void => {
    const step = Math.floor(Math.min(share, 1) * steps);
    if (step <= shown) return;
    shown = step;
    const percent = (100 * step) / steps;
    const bar = "█".repeat(percent / 4).padEnd(25, "░");
    process.stderr.write(
      process.stderr.isTTY ? `\r${label} ${bar} ${percent}%${step === steps ? "\n" : ""}` : `${label} ${percent}%\n`,
    );
  };
}
