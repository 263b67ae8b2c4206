import type { Command } from "commander";
import type { Day } from "../../../model/day.js";
import {
  addFileOptions,
  addModelOptions,
  type FileOptions,
  type ModelOptions,
  parseDateOption,
} from "../../options.js";

export interface ReplayCommandOptions extends FileOptions, ModelOptions {
  name: string;
  from?: Day;
  all?: boolean;
  json?: boolean;
}

export function addReplayCommand(program: Command): void {
  const command = program
    .command("replay")
    .description(
      "run a visit log through the whole service in a scratch database; nothing is sent (needs --zone and --country)",
    )
    .argument("<file>", "a visit log; the plainest is a CSV of customer,date")
    .option("--from <date>", "load the visits before this date as history", parseDateOption)
    .option("--name <name>", "the shop's name in the texts", "Your shop")
    .option("--all", "list every text and every change of state")
    .option("--json", "print JSON");
  addFileOptions(addModelOptions(command)).action(
    async (file: string, options: ReplayCommandOptions): Promise<void> => {
      const { runReplay } = await import("./run.js");
      await runReplay(file, options);
    },
  );
}
