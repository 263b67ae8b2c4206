#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { messageOf, Refusal } from "../platform/errors.js";
import { packageVersion } from "../platform/package-path.js";
import { addBacktestCommand } from "./backtest.js";
import { addBackupCommands } from "./backup.js";
import { addChurnCommand } from "./churn.js";
import { addDemoCommand } from "./demo.js";
import { addExportCommand } from "./export.js";
import { addForecastCommand } from "./forecast.js";
import { addImportCommands } from "./import.js";
import { addReplayCommand } from "./replay.js";
import { addReportCommands } from "./reports.js";
import { addServeCommands } from "./serve.js";
import { addSignInLinkCommand } from "./sign-in-link.js";
import { addStoreCommands } from "./store.js";
import { addTextCommands } from "./texts.js";

const EXIT_FAILED = 1;
const EXIT_BAD_INPUT = 2;

// A command's file holds only its options and imports its work when run, so that each command loads no more than it uses.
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
