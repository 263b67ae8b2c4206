import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Restored } from "../../../operations/backups/restore.js";
import { systemClock } from "../../../platform/clock.js";
import { readConfig } from "../../../platform/config.js";
import { backupName } from "../../../platform/database/backup-folder.js";
import { LOST_SECRETS } from "../../../platform/secrets/sealed-fields.js";
import { download, requireData, withApi } from "../../api-client.js";
import type { DataOptions } from "../../options.js";
import { printJson } from "../../output.js";
import { formatTable } from "../../table.js";

export async function runBackup(target: string, options: DataOptions): Promise<void> {
  requireData(options);
  if (target === "-") return withApi(options, (api) => download(api, "/v1/backup"));
  const isFolder = target.endsWith("/") || statSync(target, { throwIfNoEntry: false })?.isDirectory();
  const path = resolve(isFolder ? join(target, backupName(systemClock.now())) : target);
  await withApi(options, (api) => download(api, "/v1/backup", path));
  if (options.json) printJson({ path, bytes: statSync(path).size });
  else console.log(`Saved ${path}. It holds phone numbers, so keep it private.`);
}

function formatRestored({
  madeAt,
  stores,
  replacedData,
  optOuts,
  erasures,
  unknownTexts,
  isLaterKnown,
}: Restored): string {
  const rows = stores.map(({ id, name, customers, visits }) => [id, name, customers, visits]);
  return [
    `Restored the backup of ${madeAt}.\n`,
    `${formatTable(["Store", "Name", "Customers", "Visits"], rows)}\n`,
    isLaterKnown
      ? `Carried over from since the backup: opt-outs ${optOuts}, erasures ${erasures}.`
      : "Neither the old data nor its journal was found, so opt-outs and erasures made since the backup are not known.\nRepeat any before you resume the texts.",
    unknownTexts > 0 && `Texts that fell due since the backup, and will not be sent: ${unknownTexts}.`,
    ...stores.flatMap(({ name, lostSecrets }) => lostSecrets.map((part) => `${name}: ${LOST_SECRETS[part]}`)),
    stores.some(({ lostSecrets }) => lostSecrets.length > 0) &&
      "Or start with the old key: its secret.key in the data folder, or its REGULARS_SECRET_KEY.",
    replacedData && `The data that was here is saved in ${replacedData}.`,
    "Texts are paused. Start the server, check the data, then resume in the dashboard or with `regulars texts resume`.",
  ]
    .filter(Boolean)
    .join("\n");
}

export async function runRestore(file: string, options: DataOptions): Promise<void> {
  // Loaded here, since a backup through a running server needs no database code.
  const { restoreBackup } = await import("../../../operations/backups/restore.js");
  const { openApp } = await import("../../../platform/app.js");
  const { openBackup } = await import("../../../platform/database/backup-file.js");
  const config = readConfig(process.env, options.data);
  const backup = await openBackup(file);
  const app = await openApp(config);
  const restored = await restoreBackup(app, backup).finally(app.close);
  if (options.json) printJson(restored);
  else console.log(formatRestored(restored));
}
