import { writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { type BacktestReport, backtest } from "../../../model/backtest/backtest.js";
import { messageOf, Refusal } from "../../../platform/errors.js";
import { findingsOf, introduction } from "../../../reports/backtest/findings.js";
import { calendarOf, loadVisitLog, spanOf } from "../../load-log.js";
import { printJson } from "../../output.js";
import { progress } from "../../progress.js";
import { formatTable } from "../../table.js";
import type { BacktestCommandOptions } from "./command.js";

function describe(report: BacktestReport): string {
  const findings = findingsOf(report).map(({ title, text, header, rows }) =>
    [title, wrap(text), ...(rows.length > 0 ? [formatTable(header, rows)] : [])].join("\n"),
  );
  return [wrap(introduction(report)), ...findings].join("\n\n");
}

function wrap(text: string): string {
  return text.replace(/(.{1,100})(?: |$)/g, "$1\n").trimEnd();
}

async function writePage(report: BacktestReport, name: string, path: string): Promise<void> {
  const { backtestPage } = await import("../../../reports/backtest/page.js");
  await writeFile(path, await backtestPage(report, name)).catch((error: unknown): never => {
    throw new Refusal(`The report cannot be written: ${messageOf(error)}`);
  });
  console.error(`Wrote ${path}`);
}

export async function runBacktest(file: string, options: BacktestCommandOptions): Promise<void> {
  // A slip such as `--html visits.csv` must not overwrite a log.
  if (options.html !== undefined && !/\.html?$/i.test(options.html)) {
    throw new Refusal("The name given to --html must end in .html.");
  }
  const { customers } = await loadVisitLog(file, options);
  if (customers.length === 0) throw new Refusal(`${file} holds no visits.`);
  const { first, last } = spanOf(customers);
  const report = backtest({
    calendar: await calendarOf(options.country, first, last),
    histories: customers.map(({ days }) => days),
    kind: options.model,
    trade: options.trade,
    cutoffDays: options.cutoff,
    onProgress: process.stderr.isTTY ? progress("Backtesting") : undefined,
  });
  if (options.json) printJson(report);
  else console.log(describe(report));
  if (options.html) await writePage(report, basename(file), options.html);
}
