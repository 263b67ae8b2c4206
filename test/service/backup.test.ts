import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { Prisma } from "../../src/generated/prisma/client.js";
import { dumpDatabase, openBackup } from "../../src/platform/database/backup-file.js";
import { allRows, backUp, fetchBackup, restore, saveAs } from "../support/backups.js";
import { ADMIN_TOKEN, local, phone, useWorld } from "../support/world.js";

const folder = mkdtempSync(join(tmpdir(), "regulars-backups-"));
const world = useWorld({ REGULARS_BACKUPS: folder, REGULARS_BACKUPS_KEPT: "3" });
const emptyFolder = () => rmSync(folder, { recursive: true, force: true });
beforeEach(emptyFolder);
afterAll(emptyFolder);

const numbers = (count) => Array.from({ length: count }, (_, index) => phone(index));
const edited = (path, edit) => saveAs(gzipSync(edit(gunzipSync(readFileSync(path)).toString())));

async function maintainAt(time) {
  world.clock.set(local(time));
  await world.app.queues.add({ queue: "schedule", name: "maintain" });
  await world.stepper.drain();
}

test("every table comes back as it was, whatever its text holds", async () => {
  const shop = await world.openShop();
  await shop.goLive();
  await shop.regulars(numbers(30));
  await world.runTo("2026-05-08 12:00");
  const awkward = ['a,"b" (c) \\ {d}', "line\nbreak\u2028\t", "", "NULL", " 珈琲☕ "];
  const names = [...awkward, ...fc.sample(fc.string({ unit: "grapheme" }), { seed: 1, numRuns: 20 })];
  for (const [index, name] of names.entries())
    await world.app.db.customer.updateMany({ where: { phone: phone(index) }, data: { name } });
  const before = await allRows(world.app);
  const path = await backUp(world);
  await world.app.db.store.deleteMany();

  await restore(world.app, path);

  const paused = { pausedReason: expect.stringMatching(/restored/), revision: expect.any(Number) };
  const Store = [{ ...before.Store[0], ...paused, refreshAfter: 0, historyThrough: 20581 }];
  expect(await allRows(world.app)).toEqual({ ...before, Store });
  expect(before.Visit).toHaveLength(300);
  expect(Object.keys((await openBackup(path)).header.tables).sort()).toEqual(Object.values(Prisma.ModelName).sort());
  expect((await shop.visit(phone(99))).customerId).toBeGreaterThan(Math.max(...before.Customer.map(({ id }) => id)));
});

test("a backup is of one moment, and tablets stamp while it waits for its reader", async () => {
  const shop = await world.openShop();
  await shop.regulars(numbers(300));
  const stream = dumpDatabase(world.app.database.pool, world.clock.now())[Symbol.asyncIterator]();
  const chunks = [(await stream.next()).value];

  await Promise.all([phone(0), phone(500)].map((number) => shop.visit(number)));
  await world.stepper.drain();
  for await (const chunk of stream) chunks.push(chunk);

  const { stores } = await restore(world.app, saveAs(Buffer.concat(chunks)));
  expect(stores).toMatchObject([{ customers: 300, visits: 3000 }]);
});

test("a download that is abandoned leaves no snapshot behind", async () => {
  await (await world.openShop()).regulars(numbers(300));
  const { pool } = world.app.database;
  // More than a server's pool has connections.
  for (let tries = 0; tries < 13; tries++) await (await fetchBackup(world)).body.cancel();
  await vi.waitFor(async () => {
    expect((await pool.query("SELECT name FROM pg_cursors WHERE is_holdable")).rows).toEqual([]);
  }, 20_000);
});

test("only the admin gets a backup, and not of nothing", async () => {
  expect((await world.as(ADMIN_TOKEN)("GET", "/v1/backup")).body.detail).toMatch(/no store/);
  expect((await (await world.openShop()).owner("GET", "/v1/backup")).status).toBe(403);
});

test("a backup that cannot be used changes nothing, and the cause is named", async () => {
  const shop = await world.openShop();
  await shop.regulars(numbers(20));
  const path = await backUp(world);
  await shop.visit(phone(50));
  await world.stepper.drain();
  const before = await allRows(world.app);
  const bytes = readFileSync(path);
  const flipped = Buffer.from(bytes);
  flipped[bytes.length - 200] ^= 1;

  for (const [file, cause] of [
    ...[bytes.length - 1, bytes.length >> 1, 30].map((end) => [saveAs(bytes.subarray(0, end)), /damaged or cut off/]),
    [saveAs(flipped), /damaged or cut off/],
    [edited(path, (text) => text.replace(/.*"totalRows".*\n/, "")), /damaged or cut off/],
    [edited(path, (text) => text.replace(/\{"table":"Visit".*\n/, "")), /damaged or cut off/],
    [
      edited(path, (text) => text.replace('"migrations":[', '$&"2999_later",')),
      /newer Regulars \(migration 2999_later/,
    ],
    [edited(path, (text) => text.replace('"Visit":[', '$&"extra",')), /not those that its migrations make/],
    [edited(path, (text) => text.replace(/("table":"Customer","rows":\["\()/, "$19999")), /foreign key/i],
    [saveAs("customer,date\n"), /not a backup/],
    [saveAs(gzipSync("{}\n")), /not a backup/],
    [`${path}.missing`, /does not exist/],
  ]) {
    await expect(restore(world.app, file)).rejects.toThrow(cause);
  }
  expect(await allRows(world.app)).toEqual(before);
});

test("another program's table in the same database is neither saved nor touched", async () => {
  await world.openShop();
  const { pool } = world.app.database;
  await pool.query(`CREATE TABLE "Till" (id serial); INSERT INTO "Till" DEFAULT VALUES`);
  const path = await backUp(world);
  await pool.query(`INSERT INTO "Till" DEFAULT VALUES`);
  await restore(world.app, path);
  expect(
    (await pool.query(`INSERT INTO "Till" DEFAULT VALUES RETURNING (SELECT count(*)::int FROM "Till"), id`)).rows,
  ).toEqual([{ count: 2, id: 3 }]);
  expect((await openBackup(path)).header.tables).not.toHaveProperty("Till");
});

test("one backup is made a day, from 04:00, and only the newest of those are kept", async () => {
  await maintainAt("2026-05-01 18:30");
  expect(statSync(folder, { throwIfNoEntry: false })).toBeUndefined();

  await world.openShop();
  for (const time of ["01 18:31", "02 03:59", "02 04:00", "02 23:00"]) await maintainAt(`2026-05-${time}`);
  const daily = (stamp) => `regulars-2026-${stamp}Z-daily.jsonl.gz`;
  expect(readdirSync(folder).sort()).toEqual([daily("05-01T223100"), daily("05-02T080000")]);

  const byHand = "regulars-2026-01-01T000000Z.jsonl.gz";
  for (const name of [byHand, `${daily("05-02T090000")}.part`]) writeFileSync(join(folder, name), "");
  for (const time of ["05-03 04:00", "09-01 04:00", "02-01 04:00"]) await maintainAt(`2026-${time}`);
  const kept = [daily("02-01T090000"), daily("05-03T080000"), daily("09-01T080000")];
  expect(readdirSync(folder).sort()).toEqual([byHand, ...kept]);
  expect(statSync(join(folder, kept[0])).mode & 0o777).toBe(0o600);
  expect((await restore(world.app, join(folder, kept[0]))).stores).toHaveLength(1);
});
