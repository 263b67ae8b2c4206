import { type Command, InvalidArgumentError, Option } from "commander";
import type { WhatIf } from "../../../model/chain/chain.js";
import { CHURN_RULES, type ChurnRule } from "../../../model/churn-rule.js";
import { addFileOptions, type FileOptions } from "../../options.js";

export interface ChurnOptions extends FileOptions {
  matrix?: string;
  rule: ChurnRule;
  months?: number;
  whatIf?: WhatIf;
  json?: boolean;
}

function parseWhatIf(text: string, earlier?: WhatIf): WhatIf {
  if (earlier) throw new InvalidArgumentError("Give one what-if at a time.");
  const parts = /^([^:]+):(.+)=\s*(\d*\.?\d+)(%?)\s*$/.exec(text);
  if (!parts) throw new InvalidArgumentError("Write it as FROM:TO=CHANCE, such as dormant:returned=0.2.");
  return { from: parts[1].trim(), to: parts[2].trim(), chance: Number(parts[3]) / (parts[4] ? 100 : 1) };
}

export function addChurnCommand(program: Command): void {
  const command = program
    .command("churn")
    .description("project churn from a visit log, or analyse a transition matrix")
    .argument("[file]", "a visit log")
    .option("--matrix <file>", 'JSON of { "states": [names], "matrix": [rows] }, in place of a log')
    .addOption(
      new Option("--rule <rule>", "how customers get their states")
        .choices(CHURN_RULES)
        .default("personal")
        .conflicts("matrix"),
    )
    .option("--months <n>", "how far to project (default: 12, or less on a short log)", Number)
    .option("--what-if <from:to=chance>", "change one chance and compare, such as dormant:returned=0.2", parseWhatIf)
    .option("--json", "print JSON");
  addFileOptions(command).action(async (file: string | undefined, options: ChurnOptions): Promise<void> => {
    const { runChurn } = await import("./run.js");
    await runChurn(file, options);
  });
}
