import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readConfig } from "../../src/platform/config.js";
import { createLog } from "../../src/platform/log.js";
import { scratchFolder } from "../support/backups.js";
import { regulars } from "../support/command.js";
import { freePort } from "../support/servers.js";

test.each([
  [{ TRUST_PROXY: "true" }, /^TRUST_PROXY must list addresses/],
  [{ TRUST_PROXY: "0.0.0.0/0" }, /^TRUST_PROXY must list addresses/],
  [{ REGULARS_BACKUPS_KEPT: "-1" }, /^REGULARS_BACKUPS_KEPT must be a whole number/],
  [{ REGULARS_METRICS_TOKEN: "short" }, /^REGULARS_METRICS_TOKEN must be at least 24/],
  [{ LOG_LEVEL: "loud" }, /^LOG_LEVEL must be debug/],
  [{ REDIS_URL: "redis://127.0.0.1" }, /^Set both DATABASE_URL and REDIS_URL/],
])("%o is refused by name", (env, message) => {
  expect(() => readConfig(env)).toThrow(message);
});

test("daily backups are on for the embedded database, and for PostgreSQL once they have a folder", () => {
  const servers = { DATABASE_URL: "postgresql://127.0.0.1/shop", REDIS_URL: "redis://127.0.0.1" };
  const kept = [{}, servers, { ...servers, REGULARS_BACKUPS: "saved" }].map((env) => readConfig(env).backups.kept);
  expect(kept).toEqual([14, 0, 14]);
});

test("a database that cannot be reached is named, without its password", async () => {
  const place = `127.0.0.1:${await freePort()}`;
  const env = { DATABASE_URL: `postgresql://shop:hunter2@${place}/shop`, REDIS_URL: `redis://${place}` };
  expect(await regulars(["serve", "--port", "0"], env)).toMatchObject({
    code: 1,
    stderr: `error: PostgreSQL at ${place}/shop cannot be used: connect ECONNREFUSED ${place}. Check DATABASE_URL.\n`,
  });
});

test("so is a data folder that cannot be made", async () => {
  const file = join(scratchFolder(), "file");
  writeFileSync(file, "");
  expect((await regulars(["serve", "--port", "0", "--data", file], {})).stderr).toContain(
    `The data in ${file} cannot be opened`,
  );
});

test("a logged error keeps no password and no whole number", () => {
  const lines = [];
  const log = createLog("info", { write: (line) => lines.push(JSON.parse(line)) });
  log.error({ err: new Error("smtps://shop:p@ss@mail.example.com refused +12025550101") });
  expect(lines).toMatchObject([{ level: "error", err: { message: "smtps://…@mail.example.com refused …0101" } }]);
});

test("a warning that repeats is written once", () => {
  const lines = [];
  const log = createLog("info", { write: (line) => lines.push(JSON.parse(line).err.message) });
  for (const cause of ["refused", "refused", "timed out"]) log.warn({ err: new Error(cause) }, "worker error");
  expect(lines).toEqual(["refused", "timed out"]);
});
