import { type Command, InvalidArgumentError, Option } from "commander";
import { NAMED_COLUMNS, type ReadOptions } from "../files/reader/options.js";
import { type Day, parseDay } from "../model/day.js";
import { TRADES, type Trade } from "../model/presets.js";
import type { ModelKind } from "../model/store-model.js";

export interface DataOptions {
  data?: string;
  json?: boolean;
}

export interface StoreOptions extends DataOptions {
  store?: string;
}

export function addDataOption(command: Command): Command {
  return command.option("--data <folder>", "the embedded database's folder (default: regulars-data)");
}

/** For a command that works on what is stored. */
export function addDataOptions(command: Command): Command {
  return addDataOption(command).option("--json", "print JSON");
}

export function addStoreOptions(command: Command): Command {
  return addDataOptions(command.option("--store <id>", "the store; needed only if there are several real ones"));
}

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

export function parseDateOption(text: string): Day {
  const day = parseDay(text);
  if (day === null) throw new InvalidArgumentError("It must be a date that exists, written as 2026-03-31.");
  return day;
}

export interface FileOptions extends ReadOptions {
  country?: string;
}

/** The options that say how a file is written. */
export function addFormatOptions(command: Command): Command {
  command
    .optionsGroup("Reading the file (needed only if it cannot be told from the file):")
    .option("--encoding <name>", "shift_jis, big5, windows-1252, utf-16le and so on (default: utf-8)")
    .option("--sheet <name>", "the one sheet of a workbook to read")
    .addOption(new Option("--date-order <order>", "how to read 03/04/26").choices(["dmy", "mdy", "ymd"]))
    .addOption(new Option("--decimal <mark>", "the decimal mark in amounts").choices(["point", "comma"]));
  for (const [role, holds] of Object.entries(NAMED_COLUMNS)) command.option(`--${role}-column <heading>`, holds);
  return command.optionsGroup("Options:");
}

/** For a command that works on a file alone, and so has no store to tell it where the shop is. */
export function addFileOptions(command: Command): Command {
  command
    .option("--zone <zone>", "the shop's time zone, such as Asia/Taipei")
    .option("--country <code>", "the shop's country, such as TW")
    .option("--currency <code>", "the currency of the amounts, such as TWD (default: the country's)");
  return addFormatOptions(command);
}
