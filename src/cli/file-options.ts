import type { Command } from "commander";
import type { ReadOptions, VisitBatch, VisitLog } from "../imports/visit-log.js";

export type FileOptions = ReadOptions;

export function addFileOptions(command: Command): Command {
  return command
    .option("--zone <zone>", "the shop's time zone, such as Asia/Taipei")
    .option("--country <code>", "the shop's country, such as TW");
}

function warnOfRejected(rejected: number): void {
  if (rejected > 0) console.error(`warning: ${rejected} rows were rejected.`);
}

/** Reads a whole log, and warns on standard error of the rows that are not in it. */
export async function loadVisitLog(path: string, options: FileOptions): Promise<VisitLog> {
  const { readVisitLog } = await import("../imports/visit-log.js");
  const log = await readVisitLog(path, options);
  warnOfRejected(log.rejected);
  return log;
}

/** The same for a command that needs each visit and its time. */
export async function* streamVisits(path: string, options: FileOptions): AsyncGenerator<VisitBatch["visits"]> {
  const { readVisits } = await import("../imports/visit-log.js");
  let rejected = 0;
  for await (const batch of readVisits(path, options)) {
    rejected += batch.rejected.length;
    yield batch.visits;
  }
  warnOfRejected(rejected);
}
