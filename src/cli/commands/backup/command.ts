import type { Command } from "commander";
import { addDataOptions, type DataOptions } from "../../options.js";

export function addBackupCommands(program: Command): void {
  const backup = program
    .command("backup")
    .description("save every store in one file; the server may be running")
    .argument("[file]", "a file, a folder, or - for standard output", ".");
  addDataOptions(backup).action(async (file: string, options: DataOptions): Promise<void> => {
    await (await import("./run.js")).runBackup(file, options);
  });

  const restore = program
    .command("restore")
    .description("replace all data with a backup, and pause the texts; stop the server first")
    .argument("<file>");
  addDataOptions(restore).action(async (file: string, options: DataOptions): Promise<void> => {
    await (await import("./run.js")).runRestore(file, options);
  });
}
