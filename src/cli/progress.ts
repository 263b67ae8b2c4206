const BAR_COLUMNS = 25;

// Only a terminal can redraw a line, and log-update would draw nothing on one that gives its height as 0.
const logUpdate = process.stderr.isTTY && process.stderr.rows > 0 ? await import("log-update") : null;

/** Reports long work on standard error: a bar on a terminal, a line for each tenth elsewhere. */
export function progress(label: string): (share: number) => void {
  const redraw = logUpdate?.createLogUpdate(process.stderr, { showCursor: true });
  const steps = redraw ? 100 : 10;
  let shown = 0;
  return (share: number): void => {
    const step = Math.floor(Math.min(share, 1) * steps);
    if (step <= shown) return;
    shown = step;
    const percent = (100 * step) / steps;
    if (redraw) redraw(`${label} ${"█".repeat((BAR_COLUMNS * percent) / 100).padEnd(BAR_COLUMNS, "░")} ${percent}%`);
    else process.stderr.write(`${label} ${percent}%\n`);
  };
}
