import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { findErased } from "../../src/customers/identities.js";
import { buildServer } from "../../src/http/server.js";
import { loadBackup } from "../../src/operations/backups/load.js";
import { openApp } from "../../src/platform/app.js";
import { ManualClock, systemClock } from "../../src/platform/clock.js";
import { readConfig } from "../../src/platform/config.js";
import { openBackup } from "../../src/platform/database/backup-file.js";
import { openDatabase } from "../../src/platform/database/database.js";
import { readMigrations } from "../../src/platform/database/migrations.js";
import { createLog } from "../../src/platform/log.js";
import { getStore } from "../../src/stores/store.js";
import { cardOf } from "../../src/visits/card.js";
import { recountCards } from "../../src/visits/counted-visits.js";
import { callerOf, survey } from "../fixtures/survey.js";
import { restore, scratchFolder } from "../support/backups.js";
import { phone } from "../support/calendar.js";
import { ACCOUNT } from "../support/fake-twilio.js";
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

/** An installation as it was left by the version that made this backup, and every row in it. */
async function oldInstallation(path = FIXTURE) {
  const config = await emptyInstallation();
  const rows = await withApp(config, async (app) => {
    const backup = await openBackup(path);
    const applied = backup.header.migrations;
    // Later migrations are listed for what they name, so that their tables are set aside, but are not applied.
    shipWith(
      MIGRATIONS.map((migration) =>
        applied.includes(migration.name) ? migration : { ...migration, sql: `/* ${migration.sql} */` },
      ),
    );
    await app.db.$transaction((tx) => loadBackup(tx, backup, 0, async () => {}));
    await app.db.$executeRaw`DELETE FROM _prisma_migrations WHERE migration_name > ${applied.at(-1)}`;
    return rowsOf(app, Object.keys(backup.header.tables));
  });
  return { config, rows };
}

test("data from the first schema is backed up, migrated and found whole", async () => {
  const { config, rows } = await oldInstallation();
  shipWith([...MIGRATIONS, NEXT]);

  await withApp(config, async (app) => {
    // What has changed shape since is checked below.
    const { Alias: Identity, ...kept } = rows;
    const expected = {
      ...kept,
      Identity,
      Store: rows.Store.map(({ revision: _, ...store }) => store),
      Sender: rows.Sender.map((sender) => ({ ...sender, authToken: expect.stringMatching(/^sealed:/) })),
      Message: rows.Message.map(({ phone: address, ...message }) => ({ ...message, address })),
      Reply: rows.Reply.map(({ phone: address, ...reply }) => ({ ...reply, address })),
      Forecast: rows.Forecast.map((forecast) => ({
        ...forecast,
        nextVisitByDay: forecast.nextVisitByDay.map((chance) => Math.round(chance * 100_000)),
      })),
      Suppression: expect.arrayContaining(rows.Suppression),
      Customer: rows.Customer.map(({ stamps: _, ...customer }) => customer),
      Visit: rows.Visit.map(({ tillAmount: _, tillImportId: __, ...visit }) => visit),
    };
    expect(await rowsOf(app, Object.keys(expected))).toMatchObject(expected);
    expect((await rowsOf(app, ["Visit"])).Visit.map(({ note }) => note)).toEqual(Array(30).fill("none"));
    const customers = await app.db.customer.findMany({ orderBy: { phone: "asc" }, include: { forecast: true } });
    const store = await getStore(app, customers[0].storeId);
    const facts = customers.map((one) => [cardOf(store, one).stamps, one.consentAt !== null, one.forecast.visitDays]);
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
  const { config, rows } = await oldInstallation();
  const file = join(scratchFolder(), "file");
  writeFileSync(file, "");
  shipWith([...MIGRATIONS, { ...NEXT, sql: `DELETE FROM "Visit"` }]);
  await expect(openApp({ ...config, backups: { folder: file, kept: 1 } })).rejects.toThrow(/backup could not be saved/);
  shipWith([...MIGRATIONS, { ...NEXT, sql: `DELETE FROM "Visit"; SELECT 1 / 0` }]);
  await expect(openApp(config)).rejects.toThrow(/division by zero/);

  shipWith(MIGRATIONS.slice(0, 1));
  // Not the whole app, which reads the stores by today's schema.
  const database = await openDatabase(config, systemClock, createLog("silent"), "any-key");
  expect(await rowsOf({ database }, Object.keys(rows)).finally(database.close)).toMatchObject(rows);
});

// The fixture is a backup of an embedded database, so with the servers this is also how a shop grows.
test("a backup from the first schema restores through the migrations", async () => {
  shipWith([...MIGRATIONS, NEXT]);
  await withApp(await emptyInstallation(), async (app) => {
    expect((await restore(app, FIXTURE)).stores).toMatchObject([{ name: "Café 角落", customers: 3, visits: 30 }]);
    expect(await rowsOf(app, ["Visit", "Next"])).toMatchObject({ Visit: Array(30).fill({ note: "none" }), Next: [] });
    const { storeId, authToken } = await app.db.sender.findFirst();
    expect(authToken).toMatch(/^sealed:/);
    expect((await getStore(app, storeId)).sender.authToken).toBe(ACCOUNT.authToken);
  });
});

const VERSION_1 = "test/fixtures/version-1.jsonl.gz";

test.each(["data", "backup"])(
  "version 1's %s opens with every card, opt-out and visit as it was, and carries on",
  async (form) => {
    const { storeId, now, seen, posted, file } = JSON.parse(readFileSync("test/fixtures/version-1.json", "utf8"));
    const config = form === "data" ? (await oldInstallation(VERSION_1)).config : await emptyInstallation();
    shipWith(MIGRATIONS);
    const app = await openApp(config, new ManualClock(now));
    onTestFinished(app.close);
    // A reader of the feed must not be handed its old ids again.
    await app.db.event.createMany({ data: { storeId, type: "earlier", at: new Date(now), data: {} } });
    if (form === "backup") await restore(app, VERSION_1);
    const call = callerOf(await buildServer(app, "admin"), storeId);
    expect(await survey(call)).toMatchObject(seen);

    // Adding a card up again from its ledger changes nothing.
    const { id, imported } = await call("POST", "/v1/imports?stamps=true", file);
    expect(imported).toBe(0);
    await call("POST", `/v1/imports/${id}/undo`);
    expect((await call("GET", "/v1/events?after=1")).events.map(({ type }) => type)).toEqual([
      "import.published",
      "import.undone",
    ]);
    const { results } = await call("POST", "/v1/visits/batch", { visits: posted });
    expect(results.map(({ status }) => status)).toEqual(posted.map(() => 200));
    await recountCards(
      app.db,
      seen.customers.map(({ customerId }) => customerId),
    );
    expect(await survey(call)).toMatchObject(seen);

    const bareDates = await app.db.visit.count({ where: { hasTime: false } });
    expect(bareDates).toBe(seen.visits.filter(({ visitedAt }) => visitedAt.includes("T18:00:00")).length);
    const find = (naming) => call("POST", "/v1/customers/lookup", naming);
    expect(await find({ phone: phone(0) })).toMatchObject({ consent: "given", capDays: 30 });
    expect((await find({ phone: phone(4) })).phone).toBe(phone(5));
    expect((await find({ phone: phone(7) })).phone).toBe(phone(6));
    expect((await find({ memberCode: "kim@example.com" })).code).toBe("KIM@EXAMPLE.COM");
    const consent = await call("GET", "/v1/exports/consent?format=json");
    expect(consent.filter(({ action }) => action === "granted").map((entry) => entry.phone)).not.toContain(phone(5));

    // The amounts that the first file gave pass to the second, and go with that.
    const amounts = async () =>
      (await survey(call)).visits.filter((visit) => visit.phone === phone(1)).map(({ amount }) => amount);
    const [, second, first] = await call("GET", "/v1/imports");
    expect(await amounts()).toEqual([450, 300]);
    await call("POST", `/v1/imports/${first.id}/undo`);
    expect(await amounts()).toEqual([475]);
    await call("POST", `/v1/imports/${second.id}/undo`);
    expect(await amounts()).toEqual([null]);
  },
);
