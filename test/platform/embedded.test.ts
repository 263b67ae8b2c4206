import fs, { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { BACKGROUND_MARK } from "../../src/platform/database/background.js";
import { openEmbedded } from "../../src/platform/embedded/embedded.js";
import { openEngine } from "../../src/platform/embedded/engine.js";
import { maintainEmbedded } from "../../src/platform/embedded/maintenance.js";

const folder = mkdtempSync(join(tmpdir(), "regulars-embedded-"));
let embedded = null;

const sizeOf = (path) =>
  readdirSync(path, { recursive: true }).reduce((sum, name) => sum + statSync(join(path, name)).size, 0);

beforeAll(async () => {
  embedded = await openEmbedded(folder);
  await embedded.pool.query("CREATE TABLE notes (id int PRIMARY KEY, body text)");
});
afterAll(() => rmSync(folder, { recursive: true }));

test("a second opening of the folder is refused", async () => {
  await expect(openEmbedded(folder)).rejects.toThrow(/Another Regulars process is using/);
});

test("no connection sees another's open transaction, and one that dies is rolled back", async () => {
  const writer = await embedded.pool.connect();
  await writer.query("BEGIN; INSERT INTO notes VALUES (1, 'never committed')");
  const reading = embedded.pool.query("SELECT count(*)::int AS count FROM notes");
  await writer.query("SELECT $1::int", [1]);
  writer.release(true);
  expect((await reading).rows).toEqual([{ count: 0 }]);
});

test("errors and answers each reach the connection that asked", async () => {
  const answers = await Promise.allSettled(
    Array.from({ length: 60 }, (_, n) => embedded.pool.query("SELECT $1::int / $2::int AS n", [n, n % 3 ? 1 : 0])),
  );
  expect(answers.map(({ value, reason }) => value?.rows[0].n ?? reason.code)).toEqual(
    Array.from({ length: 60 }, (_, n) => (n % 3 ? n : "22012")),
  );
});

test("a request passes the background statements that wait", async () => {
  const clients = await Promise.all(Array.from({ length: 5 }, () => embedded.pool.connect()));
  const [holder, tablet, ...workers] = clients;
  const finished = [];
  await holder.query("BEGIN");
  const waiting = [
    ...workers.map((worker, n) => worker.query(`${BACKGROUND_MARK} SELECT $1::int`, [n]).then(() => finished.push(n))),
    tablet.query("SELECT $1::int", [0]).then(() => finished.push("tablet")),
  ];
  await Promise.all([holder.query("COMMIT"), ...waiting]);
  for (const client of clients) client.release();
  expect(finished).toEqual([0, "tablet", 1, 2]);
});

test("a statement runs again after its table was missing, its transaction had failed, or its columns changed", async () => {
  const client = await embedded.pool.connect();
  const read = () =>
    client.query("SELECT * FROM later WHERE id = $1", [1]).then(
      ({ rows }) => rows,
      ({ code }) => code,
    );
  expect(await read()).toBe("42P01");
  await client.query("CREATE TABLE later AS SELECT 1 AS id");
  await client.query("BEGIN; SELECT 1 / 0").catch(() => {});
  expect(await read()).toBe("25P02");
  await client.query("ROLLBACK");
  expect([await read(), await read()]).toEqual([[{ id: 1 }], [{ id: 1 }]]);
  await client.query("ALTER TABLE later ADD size int DEFAULT 2");
  expect(await read()).toEqual([{ id: 1, size: 2 }]);
  client.release();
});

test("the engine keeps the latest hundred statements and no more", async () => {
  const { pool } = embedded;
  for (let n = 0; n < 300; n++) await pool.query(`SELECT $1::int + ${n}`, [1]);
  // The last to be let go is closed along with the next statement.
  expect((await pool.query("SELECT count(*)::int FROM pg_prepared_statements")).rows).toEqual([{ count: 101 }]);
});

test("maintenance keeps rewrites from growing the table and the log", async () => {
  const { pool } = embedded;
  await pool.query("INSERT INTO notes SELECT n, repeat(md5(n::text), 30) FROM generate_series(1, 5000) n");
  const tableSize = async () =>
    Number((await pool.query("SELECT pg_total_relation_size('notes') AS size")).rows[0].size);
  const fresh = await tableSize();
  for (let round = 0; round < 20; round++) {
    await pool.query("UPDATE notes SET body = reverse(body)");
    await maintainEmbedded(pool);
  }
  expect(await tableSize()).toBeLessThan(3 * fresh);
  expect(sizeOf(join(folder, "database", "pg_wal"))).toBeLessThan(70 * 2 ** 20);
});

test("a commit syncs its log to disk, and a checkpoint its folders", async () => {
  await embedded.close();
  const engine = await openEngine(join(folder, "database"));
  const synced = [];
  const { fsyncSync } = fs;
  vi.spyOn(fs, "fsyncSync").mockImplementation((file) => {
    synced.push(fs.fstatSync(file));
    fsyncSync(file);
  });
  syncBuiltinESMExports();
  await engine.query("INSERT INTO notes VALUES (0, 'kept')");
  const logs = join(folder, "database", "pg_wal");
  expect(readdirSync(logs).map((name) => statSync(join(logs, name)).ino)).toContain(synced[0].ino);
  await engine.query("CHECKPOINT");
  expect(synced.some((file) => file.isDirectory())).toBe(true);
  await engine.close();
});
