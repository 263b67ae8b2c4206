// How long a backup of the embedded database keeps a tablet waiting, beside how long the whole backup takes.
// Usage: npx tsx bench/backup.ts [VISITS...]
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { formatTable } from "../src/cli/table.js";
import { restoreBackup } from "../src/operations/backups/restore.js";
import { type App, openApp } from "../src/platform/app.js";
import { readConfig } from "../src/platform/config.js";
import { openBackup } from "../src/platform/database/backup-file.js";
import { saveBackup } from "../src/platform/database/backup-folder.js";
import { createStore } from "../src/stores/create-store.js";
import { costOf } from "./cost.js";

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [30_000, 300_000];
const VISITS_A_CUSTOMER = 20;

async function fill(app: App, visits: number): Promise<void> {
  const { id } = await createStore(app, { name: "Bench", zone: "America/New_York", country: "US" });
  const customers = visits / VISITS_A_CUSTOMER;
  await app.database.pool.query(`
    INSERT INTO "Customer" ("storeId", phone, "createdAt") SELECT '${id}', '+1' || 2020000000 + n, '2025-01-01' FROM generate_series(1, ${customers}) n;
    INSERT INTO "Visit" ("storeId", key, "customerId", at, day, amount, stamps, fingerprint)
    SELECT '${id}', gen_random_uuid(), 1 + n % ${customers}, timestamp '2025-01-01' + n * interval '31 s', 20089 + n / 2787, n % 900, 1, n FROM generate_series(1, ${visits}) n;
    INSERT INTO "Forecast" ("customerId", "storeId", revision, "computedOn", "visitDays", "firstVisitDay", "lastVisitDay", spend, "cycleDays", "cycleLow",
      "cycleHigh", eligible, "windowFrom", "windowTo", active, "expectedVisits", "valueAtStake", "forecastFrom", "nextVisitByDay", state, "stateSince")
    SELECT id, "storeId", 1, 1, 1, 1, 1, 1, random(), random(), random(), true, 1, 1, random(), random(), random(), 1,
      ARRAY(SELECT random() * 100000 + 0 * id FROM generate_series(1, 28)), 'retained', 1 FROM "Customer";
    INSERT INTO "Transition" ("storeId", "customerId", day, "to") SELECT "storeId", id, n, 'retained' FROM "Customer", generate_series(1, 4) n`);
  await app.database.maintain();
}

const cpuMs = async (work: () => Promise<unknown>): Promise<number> => Math.round(1000 * (await costOf(work)).cpu);

const rows: (string | number)[][] = [];
for (const visits of sizes) {
  const folder = mkdtempSync(join(tmpdir(), "regulars-bench-"));
  const app = await openApp(readConfig({}, folder));
  const { pool } = app.database;
  await fill(app, visits);

  let longestWait = 0;
  let isDone = false;
  let path = "";
  const backup = cpuMs(async () => {
    path = await saveBackup(pool, folder, "daily", 0);
  }).finally(() => {
    isDone = true;
  });
  while (!isDone) longestWait = Math.max(longestWait, await cpuMs(() => pool.query("SELECT")));
  const backupMs = await backup;
  await app.close();

  const empty = await openApp(readConfig({}, join(folder, "empty")));
  const restoreMs = await cpuMs(async () => restoreBackup(empty, await openBackup(path)));
  rows.push([visits, longestWait, backupMs, (statSync(path).size / 1e6).toFixed(1), restoreMs]);
  await empty.close();
  rmSync(folder, { recursive: true });
}
console.log(formatTable(["Visits", "Longest wait, ms", "Backup, ms", "File, MB", "Restore, ms"], rows));
