import type { Command } from "commander";
import { addFileOptions, addModelOptions, type FileOptions, type ModelOptions } from "../../options.js";

export interface BacktestCommandOptions extends FileOptions, ModelOptions {
  html?: string;
  json?: boolean;
}

export function addBacktestCommand(program: Command): void {
  const command = program
    .command("backtest")
    .description("show how the forecasts would have done on a visit log")
    .argument("<file>", "a visit log");
  addModelOptions(command).option("--html <file>", "also write a report with plots").option("--json", "print JSON");
  addFileOptions(command).action(async (file: string, options: BacktestCommandOptions): Promise<void> => {
    const { runBacktest } = await import("./run.js");
    await runBacktest(file, options);
  });
}
