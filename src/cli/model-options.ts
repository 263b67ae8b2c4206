import { type Command, InvalidArgumentError, Option } from "commander";
import { TRADES, type Trade } from "../model/presets.js";
import type { ModelKind } from "../model/store-model.js";

export interface ModelOptions {
  model: ModelKind;
  trade?: Trade;
  cutoff?: number;
}

const MOST_DAYS = 3650;

export function parseDays(text: string): number {
  const days = Number(text);
  if (days >= 0.1 && days <= MOST_DAYS) return days;
  throw new InvalidArgumentError(`It must be a number of days from 0.1 to ${MOST_DAYS}.`);
}

/** The options of every command that fits a model to a file. */
export function addModelOptions(command: Command): Command {
  return command
    .addOption(new Option("--model <model>", "the model to use").choices(["default", "classic"]).default("default"))
    .addOption(new Option("--trade <trade>", "the preset that the fit starts from").choices(TRADES))
    .option("--cutoff <days>", "the filter's cutoff (default: 28, or 14 for the classic model)", parseDays);
}
