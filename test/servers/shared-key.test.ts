import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Redis } from "ioredis";
import { expect, onTestFinished, test } from "vitest";
import { openApp } from "../../src/platform/app.js";
import { readConfig } from "../../src/platform/config.js";
import { regulars, startServer } from "../support/command.js";
import { freePort } from "../support/servers.js";
import { emptyStorage, newFolder } from "../support/storage.js";

async function start(env) {
  const app = await openApp(readConfig({ ...env, LOG_LEVEL: "silent" }));
  onTestFinished(app.close);
  return app;
}

/** As in a container with no volume. */
const elsewhere = (env) => ({ ...env, REGULARS_DATA: newFolder() });
const keyFile = (env) => join(env.REGULARS_DATA, "secret.key");

async function emptyRedis({ REDIS_URL }) {
  const redis = new Redis(REDIS_URL);
  await redis.flushdb();
  await redis.quit();
}

test("processes that start together, with no folder in common, agree on one key", async () => {
  const { env } = await emptyStorage();
  const apps = await Promise.all([env, env, env].map(elsewhere).map(start));
  const sealed = apps[0].secrets.seal("a token", "here");
  expect(apps.map(({ secrets }) => secrets.open(sealed, "here"))).toEqual(Array(3).fill("a token"));
});

test("a server keeps a copy of the key, which outlasts Redis, and a command keeps none", async () => {
  const { env } = await emptyStorage();
  const [server, command] = [elsewhere(env), elsewhere(env)];
  await regulars(["store", "list"], env);
  await (await startServer(server)).stop();
  await regulars(["store", "list"], command);
  expect(readFileSync(keyFile(server), "utf8")).toBe(readFileSync(keyFile(env), "utf8"));
  expect(existsSync(keyFile(command))).toBe(false);

  await emptyRedis(env);
  const withoutRedis = await start({ ...server, REDIS_URL: `redis://127.0.0.1:${await freePort()}` });
  const apps = [await start(server), await start(elsewhere(env))];
  expect(apps.map(({ secrets }) => secrets.keyId)).toEqual(Array(2).fill(withoutRedis.secrets.keyId));
});

test("a process with another key is refused while the first runs, and a given key is not passed on", async () => {
  const { env } = await emptyStorage();
  await start({ ...env, REGULARS_SECRET_KEY: "a".repeat(32) });
  for (const REGULARS_SECRET_KEY of ["b".repeat(32), undefined]) {
    await expect(start({ ...env, REGULARS_SECRET_KEY })).rejects.toThrow(
      /running on this database with another secret key/,
    );
  }
  expect(existsSync(keyFile(env))).toBe(false);
  await start({ ...env, REGULARS_SECRET_KEY: "a".repeat(32) });
});

test("a process whose folder cannot be written runs on the key in Redis", async () => {
  const { env } = await emptyStorage();
  const file = join(newFolder(), "file");
  writeFileSync(file, "");
  const app = await start({ ...env, REGULARS_DATA: join(file, "data") });
  await app.keepKey();
  expect((await start(env)).secrets.keyId).toBe(app.secrets.keyId);
});
