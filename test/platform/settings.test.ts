import { expect, test } from "vitest";
import { readConfig } from "../../src/platform/config.js";
import { createLog } from "../../src/platform/log.js";

test.each([
  [{ TRUST_PROXY: "true" }, /^TRUST_PROXY must list addresses/],
  [{ TRUST_PROXY: "0.0.0.0/0" }, /^TRUST_PROXY must list addresses/],
  [{ REGULARS_BACKUPS_KEPT: "-1" }, /^REGULARS_BACKUPS_KEPT must be a whole number/],
  [{ REGULARS_METRICS_TOKEN: "short" }, /^REGULARS_METRICS_TOKEN must be at least 24/],
  [{ REGULARS_SECRET_KEY: `${"a".repeat(32)},short` }, /^REGULARS_SECRET_KEY must be at least 32/],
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
