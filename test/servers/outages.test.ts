import { once } from "node:events";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { regulars } from "../support/command.js";
import { startRegulars } from "../support/programs.js";
import { startServers } from "../support/servers.js";
import { newFolder } from "../support/storage.js";
import { ADMIN_TOKEN, caller, phone, ZONE } from "../support/world.js";

let servers = null;
let env = null;
beforeAll(async () => {
  servers = await startServers();
  env = {
    DATABASE_URL: servers.databaseUrl,
    REDIS_URL: servers.redisUrl,
    REGULARS_ADMIN_TOKEN: ADMIN_TOKEN,
    REGULARS_DATA: newFolder(),
  };
});
afterAll(() => servers.stop());

const statusOf = async ({ url }, path) => (await caller(url)("GET", path)).status;
const soon = (check) => vi.waitFor(check, { timeout: 60_000, interval: 200 });

test("a Redis that turns us away stops the start", async () => {
  const { code, stderr } = await regulars(["worker"], {
    ...env,
    REDIS_URL: servers.redisUrl.replace("//", "//nobody:hunter2@"),
  });
  expect(code).toBe(2);
  expect(stderr).toMatch(/^error: Redis at 127\.0\.0\.1:\d+ cannot be used: WRONGPASS.*Check REDIS_URL\.\n$/);
});

test("without Redis a server starts, is ready and stamps; without PostgreSQL it is only alive", async () => {
  await servers.redis.stop();
  const [server, worker] = await Promise.all([startRegulars(["serve"], env), startRegulars(["worker"], env)]);
  const admin = caller(server.url, ADMIN_TOKEN);
  const health = () => Promise.all([server, worker].map((program) => statusOf(program, "/healthz")));
  const { tabletToken } = await admin.ok("POST", "/v1/stores", { name: "Cafe", zone: ZONE, country: "US" });
  await caller(server.url, tabletToken).ok("POST", "/v1/visits", { id: "first", phone: phone(0) });
  expect(await health()).toEqual([200, 503]);
  expect(await admin.ok("GET", "/metrics")).toMatch(/regulars_up\{part="queues"\} 0.*regulars_stale_customers 1/s);
  expect(server.stderr).toMatch(/Redis at 127\.0\.0\.1:\d+ does not answer/);

  await servers.redis.start();
  await soon(async () => expect(await admin.ok("GET", "/metrics")).toContain("regulars_stale_customers 0"));
  await soon(async () => expect(await health()).toEqual([200, 200]));

  await servers.postgres.stop();
  expect([...(await health()), await statusOf(server, "/livez")]).toEqual([503, 503, 200]);
  expect(await admin.ok("GET", "/metrics")).toContain('regulars_up{part="database"} 0');
  await servers.postgres.start();
  expect(await health()).toEqual([200, 200]);

  await servers.redis.stop();
  const exits = [server, worker].map(({ child }) => child.kill("SIGTERM") && once(child, "exit"));
  expect((await Promise.all(exits)).map(([code]) => code)).toEqual([0, 0]);
  await servers.redis.start();
});
