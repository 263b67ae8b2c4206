import { type Command, InvalidArgumentError } from "commander";
import { type Day, parseDay } from "../model/day.js";
import type { ClassicPrior } from "../model/presets.js";
import { addFileOptions, type FileOptions } from "./file-options.js";
import { addModelOptions, type ModelOptions, parseDays } from "./model-options.js";

export interface ForecastOptions extends FileOptions, ModelOptions {
  asOf?: Day;
  prior?: ClassicPrior;
  usualCycle?: number;
  all?: boolean;
  json?: boolean;
}

/** Beyond these, the numbers say nothing of any shop and lose their precision. */
const PRIOR_RANGE = { least: 1e-6, most: 1e6 };

export function parseDate(text: string): Day {
  const day = parseDay(text);
  if (day === null) throw new InvalidArgumentError("It must be a date that exists, written as 2026-03-31.");
  return day;
}

function parsePrior(text: string): ClassicPrior {
  const numbers = text.split(",").map(Number);
  const { least, most } = PRIOR_RANGE;
  if (numbers.length === 2 && numbers.every((value: number): boolean => value >= least && value <= most)) {
    return { shape: numbers[0], scale: numbers[1] };
  }
  throw new InvalidArgumentError(`It must be two numbers from ${least} to ${most}, such as 1.33,0.03.`);
}

export function addForecastCommand(program: Command): void {
  const command = program
    .command("forecast")
    .description("forecast each customer's next visit from a visit log")
    .argument("<file>", "a visit log; the plainest is a CSV of customer,date")
    .option("--as-of <date>", "use the visits before this date (default: the day after the last visit)", parseDate);
  addModelOptions(command)
    .option("--prior <shape,scale>", "the classic model's prior on visits a day (default: sampled)", parsePrior)
    .option("--usual-cycle <days>", "how often customers usually come, in place of the preset's figure", parseDays)
    .option("--all", "list every customer in the table, not only the likeliest to come")
    .option("--json", "print JSON, a row for every customer");
  addFileOptions(command).action(async (file: string, options: ForecastOptions): Promise<void> => {
    const { runForecast } = await import("./forecast-run.js");
    await runForecast(file, options);
  });
}
