import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { systemClock } from "../platform/clock.js";
import { backupName } from "../platform/database/backup-folder.js";
import { requireData, withApi } from "./api-client.js";
import type { DataOptions } from "./data-options.js";
import { download } from "./download.js";
import { printJson } from "./output.js";

export async function runBackup(target: string, options: DataOptions): Promise<void> {
  requireData(options);
  if (target === "-") return withApi(options, (api) => download(api, "/v1/backup"));
  const isFolder = target.endsWith("/") || statSync(target, { throwIfNoEntry: false })?.isDirectory();
  const path = resolve(isFolder ? join(target, backupName(systemClock.now())) : target);
  await withApi(options, (api) => download(api, "/v1/backup", path));
  if (options.json) printJson({ path, bytes: statSync(path).size });
  else console.log(`Saved ${path}. It holds phone numbers and Twilio credentials, so keep it private.`);
}
