import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { findErased } from "../../src/customers/aliases.js";
import { loadBackup } from "../../src/operations/backups/load.js";
import { openApp } from "../../src/platform/app.js";
import { readConfig } from "../../src/platform/config.js";
import { openBackup } from "../../src/platform/database/backup-file.js";
import { readMigrations } from "../../src/platform/database/migrations.js";
import { restore, scratchFolder } from "../support/backups.js";
import { phone } from "../support/calendar.js";
import { emptyStorage } from "../support/storage.js";

vi.mock("../../src/platform/database/migrations.js", { spy: true });

const FIXTURE = "test/fixtures/first-schema.jsonl.gz";
const MIGRATIONS = readMigrations();

/** Stands in for a release after this one. */
const NEXT = {
  name: "29990101000000_next",
  sql: `ALTER TABLE "Visit" ADD note text NOT NULL DEFAULT 'none'; CREATE TABLE "Next" (id int)`,
};

const shipWith = (migrations) => vi.mocked(readMigrations).mockReturnValue(migrations);
afterEach(() => shipWith(MIGRATIONS));

async function emptyInstallation() {
  const { env, remove } = await emptyStorage();
  onTestFinished(remove);
  return readConfig({ ...env, REGULARS_BACKUPS: scratchFolder(), LOG_LEVEL: "silent" });
}

async function withApp(config, work) {
  const app = await openApp(config);
  return Promise.resolve(work(app)).finally(app.close);
}

async function rowsOf({ database }, tables) {
  const found = {};
  for (const table of tables) {
    const { rows } = await database.pool.query(`SELECT to_jsonb(t) AS fields FROM "${table}" t ORDER BY t`);
    found[table] = rows.map(({ fields }) => fields);
  }
  return found;
}

/** An installation as the first release left it, and every row in it. */
async function firstInstallation() {
  const config = await emptyInstallation();
  const rows = await withApp(config, async (app) => {
    const backup = await openBackup(FIXTURE);
    // Later migrations are listed for what they name, so that their tables are set aside, but are not applied.
    shipWith(
      MIGRATIONS.map((migration, index) => (index === 0 ? migration : { ...migration, sql: `/* ${migration.sql} */` })),
    );
    await app.db.$transaction((tx) => loadBackup(tx, backup, 0, async () => {}));
    await app.db.$executeRaw`DELETE FROM _prisma_migrations WHERE migration_name > ${MIGRATIONS[0].name}`;
    return rowsOf(app, Object.keys(backup.header.tables));
  });
  return { config, rows };
}

test("data from the first schema is backed up, migrated and found whole", async () => {
  const { config, rows } = await firstInstallation();
  shipWith([...MIGRATIONS, NEXT]);

  await withApp(config, async (app) => {
    const Suppression = expect.arrayContaining(rows.Suppression);
    expect(await rowsOf(app, Object.keys(rows))).toMatchObject({ ...rows, Suppression });
    expect((await rowsOf(app, ["Visit"])).Visit.map(({ note }) => note)).toEqual(Array(30).fill("none"));
    const customers = await app.db.customer.findMany({ orderBy: { phone: "asc" }, include: { forecast: true } });
    const facts = customers.map(({ stamps, consentAt, forecast }) => [stamps, consentAt !== null, forecast.visitDays]);
    expect(facts).toEqual([
      [2, true, 10],
      [9, true, 9],
      [10, false, 10],
    ]);
    const [{ storeId, at }] = await app.db.erasure.findMany();
    const erased = await findErased(app.db, storeId, "phone", [0, 1, 2, 3].map(phone));
    expect(erased).toEqual([{ value: phone(3), at: at.getTime() }]);
  });

  const { folder } = config.backups;
  expect(readdirSync(folder)).toEqual([expect.stringMatching(/before-upgrade/)]);
  expect((await openBackup(join(folder, readdirSync(folder)[0]))).header.migrations).toEqual([MIGRATIONS[0].name]);

  shipWith(MIGRATIONS);
  await expect(openApp(config)).rejects.toThrow(/written by a newer Regulars \(migration 29990101000000_next\)/);
});

test("a migration that fails, or has no backup, changes nothing", async () => {
  const { config, rows } = await firstInstallation();
  const file = join(scratchFolder(), "file");
  writeFileSync(file, "");
  shipWith([...MIGRATIONS, { ...NEXT, sql: `DELETE FROM "Visit"` }]);
  await expect(openApp({ ...config, backups: { folder: file, kept: 1 } })).rejects.toThrow(/backup could not be saved/);
  shipWith([...MIGRATIONS, { ...NEXT, sql: `DELETE FROM "Visit"; SELECT 1 / 0` }]);
  await expect(openApp(config)).rejects.toThrow(/division by zero/);

  shipWith(MIGRATIONS.slice(0, 1));
  expect(await withApp(config, (app) => rowsOf(app, Object.keys(rows)))).toMatchObject(rows);
});

// The fixture is a backup of an embedded database, so with the servers this is also how a shop grows.
test("a backup from the first schema restores through the migrations", async () => {
  shipWith([...MIGRATIONS, NEXT]);
  await withApp(await emptyInstallation(), async (app) => {
    expect((await restore(app, FIXTURE)).stores).toMatchObject([{ name: "Café 角落", customers: 3, visits: 30 }]);
    expect(await rowsOf(app, ["Visit", "Next"])).toMatchObject({ Visit: Array(30).fill({ note: "none" }), Next: [] });
  });
});
