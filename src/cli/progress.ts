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
