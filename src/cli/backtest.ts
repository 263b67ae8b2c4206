import { type Command, InvalidArgumentError, Option } from "commander";
import { TRADES, type Trade } from "../model/presets.js";
import type { ModelKind } from "../model/store-model.js";
import { addFileOptions, type FileOptions } from "./file-options.js";

export interface BacktestCommandOptions extends FileOptions {
  model: ModelKind;
  trade?: Trade;
  cutoff?: number;
  html?: string;
  json?: boolean;
}

function parseDays(text: string): number {
  const days = Number(text);
  if (days > 0 && Number.isFinite(days)) return days;
  throw new InvalidArgumentError("It must be a number of days above 0.");
}

export function addBacktestCommand(program: Command): void {
  const command = program
    .command("backtest")
    .description("show how the forecasts would have done on a visit log")
    .argument("<file>", "a visit log")
    .addOption(new Option("--model <model>", "the model to judge").choices(["default", "classic"]).default("default"))
    .addOption(new Option("--trade <trade>", "the preset that the fit starts from").choices(TRADES))
    .option("--cutoff <days>", "the filter's cutoff (default: 28, or 14 for the classic model)", parseDays)
    .option("--html <file>", "also write a report with plots")
    .option("--json", "print JSON");
  addFileOptions(command).action(async (file: string, options: BacktestCommandOptions): Promise<void> => {
    const { runBacktest } = await import("./backtest-run.js");
    await runBacktest(file, options);
  });
}
