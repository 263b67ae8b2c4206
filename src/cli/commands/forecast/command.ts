import { type Command, InvalidArgumentError } from "commander";
import type { Day } from "../../../model/day.js";
import type { ClassicPrior } from "../../../model/presets.js";
import {
  addFileOptions,
  addModelOptions,
  type FileOptions,
  type ModelOptions,
  parseDateOption,
  parseDays,
} from "../../options.js";

export interface ForecastOptions extends FileOptions, ModelOptions {
  asOf?: Day;
  prior?: ClassicPrior;
  usualCycle?: number;
  all?: boolean;
  json?: boolean;
}

/** Beyond these, a prior describes no shop and the answers lose their precision. */
const SHAPE_RANGE = { least: 0.05, most: 10_000 };
const MEAN_RATE_RANGE = { least: 0.0001, most: 10 };

function parsePrior(text: string): ClassicPrior {
  const numbers = text.split(",").map(Number);
  const [shape, scale] = numbers;
  if (numbers.length !== 2 || numbers.some(Number.isNaN)) {
    throw new InvalidArgumentError("It must be two numbers, such as 1.33,0.03.");
  }
  for (const [name, value, { least, most }] of [
    ["The shape", shape, SHAPE_RANGE],
    ["Shape times scale, the mean visits a day,", shape * scale, MEAN_RATE_RANGE],
  ] as const) {
    if (value < least || value > most) throw new InvalidArgumentError(`${name} must be from ${least} to ${most}.`);
  }
  return { shape, scale };
}

export function addForecastCommand(program: Command): void {
  const command = program
    .command("forecast")
    .description("forecast each customer's next visit from a visit log")
    .argument("<file>", "a visit log; the plainest is a CSV of customer,date")
    .option(
      "--as-of <date>",
      "use the visits before this date (default: the day after the last visit)",
      parseDateOption,
    );
  addModelOptions(command)
    .option("--prior <shape,scale>", "the classic model's prior on visits a day (default: sampled)", parsePrior)
    .option("--usual-cycle <days>", "how often customers usually come, in place of the preset's figure", parseDays)
    .option("--all", "list every customer in the table, not only the likeliest to come")
    .option("--json", "print JSON, a row for every customer");
  addFileOptions(command).action(async (file: string, options: ForecastOptions): Promise<void> => {
    const { runForecast } = await import("./run.js");
    await runForecast(file, options);
  });
}
