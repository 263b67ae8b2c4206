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

/** Aligned columns; a column of numbers is set to the right. */
export function formatTable(header: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  const cells = [header, ...rows].map((row) => row.map((cell) => printable(String(cell))));
  const columns = header.map((_, column) => ({
    width: cells.reduce((widest, row) => Math.max(widest, row[column].length), 0),
    numeric: cells.slice(1).every((row) => /^[-+–\d.,% ]*$/.test(row[column])),
  }));
  const align = (cell: string, column: number): string =>
    columns[column].numeric ? cell.padStart(columns[column].width) : cell.padEnd(columns[column].width);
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
