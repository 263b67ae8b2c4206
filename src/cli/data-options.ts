import type { Command } from "commander";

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
