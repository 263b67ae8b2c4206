import { type Restored, restoreBackup } from "../operations/backups/restore.js";
import { openApp } from "../platform/app.js";
import { readConfig } from "../platform/config.js";
import { openBackup } from "../platform/database/backup-file.js";
import type { DataOptions } from "./data-options.js";
import { formatTable, printJson } from "./output.js";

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
    replacedData && `The data that was here is saved in ${replacedData}.`,
    "Texts are paused. Start the server, check the data, then resume in the dashboard or with `regulars texts resume`.",
  ]
    .filter(Boolean)
    .join("\n");
}

export async function runRestore(file: string, options: DataOptions): Promise<void> {
  const config = readConfig(process.env, options.data);
  const backup = await openBackup(file);
  const app = await openApp(config);
  const restored = await restoreBackup(app, backup).finally(app.close);
  if (options.json) printJson(restored);
  else console.log(formatRestored(restored));
}
