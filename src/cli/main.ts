#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { messageOf, Refusal } from "../platform/errors.js";
import { packageVersion } from "../platform/package-path.js";
import { addBacktestCommand } from "./commands/backtest/command.js";
import { addBackupCommands } from "./commands/backup/command.js";
import { addChurnCommand } from "./commands/churn/command.js";
import { addForecastCommand } from "./commands/forecast/command.js";
import { addImportCommands } from "./commands/import/command.js";
import { addReplayCommand } from "./commands/replay/command.js";
import { addExportCommand, addReportCommands } from "./commands/reports/command.js";
import { addServeCommands } from "./commands/serve/command.js";
import { addDemoCommand, addSignInLinkCommand, addStoreCommands } from "./commands/store/command.js";
import { addTextCommands } from "./commands/texts/command.js";

const EXIT_FAILED = 1;
const EXIT_BAD_INPUT = 2;

// Every command.ts loads at each start, so it holds little but options, and imports the rest of its folder when run.
const program = new Command("regulars")
  .description("A stamp card that learns when each customer returns.")
  .version(packageVersion())
  .showHelpAfterError("Add --help to see the options.")
  .exitOverride();

addServeCommands(program);
addStoreCommands(program);
addSignInLinkCommand(program);
addImportCommands(program);
addExportCommand(program);
addTextCommands(program);
addReportCommands(program);
addBackupCommands(program);
addDemoCommand(program);
addForecastCommand(program);
addChurnCommand(program);
addBacktestCommand(program);
addReplayCommand(program);

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException): void => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_BAD_INPUT;
  } else {
    console.error(`error: ${messageOf(error)}`);
    process.exitCode = error instanceof Refusal ? EXIT_BAD_INPUT : EXIT_FAILED;
  }
}
