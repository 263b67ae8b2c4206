import { Argument, type Command } from "commander";
import { EXPORT_KINDS } from "../reports/exports/kinds.js";
import { setDownloadAction } from "./api-action.js";

export function addExportCommand(program: Command): void {
  const command = program
    .command("export")
    .description("write out a store's data as CSV, or as JSON with --json")
    .addArgument(new Argument("<kind>").choices(EXPORT_KINDS));
  setDownloadAction(command, ([kind]) => `/v1/exports/${kind}`);
}
