import { once } from "node:events";
import { request } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../support/backups.js";
import { regulars } from "../support/command.js";
import { startProgram, startRegulars } from "../support/programs.js";
import { emptyStorage } from "../support/storage.js";
import { ADMIN_TOKEN, caller, phone, ZONE } from "../support/world.js";

const METRICS_TOKEN = "a-metrics-token-for-the-tests";

async function installation(settings = {}) {
  const { env, remove } = await emptyStorage();
  onTestFinished(remove);
  const folder = env.REGULARS_DATA ?? scratchFolder();
  return {
    ...env,
    REGULARS_DATA: folder,
    REGULARS_BACKUPS: join(folder, "backups"),
    REGULARS_ADMIN_TOKEN: ADMIN_TOKEN,
    ...settings,
  };
}

async function openShop(url) {
  const store = await caller(url, ADMIN_TOKEN).ok("POST", "/v1/stores", { name: "Cafe", zone: ZONE, country: "US" });
  const tablet = caller(url, store.tabletToken);
  await tablet.ok("POST", "/v1/visits", { id: "first", phone: phone(0) });
  return { ...store, tablet };
}

test("a server is watched, logs no secrets, and finishes the request under way when told to stop", async () => {
  const server = await startRegulars(
    ["serve"],
    await installation({ REGULARS_METRICS_TOKEN: METRICS_TOKEN, LOG_LEVEL: "debug" }),
  );
  const { url, child } = server;
  const shop = await openShop(url);
  for (const path of ["/healthz", "/livez"]) expect((await caller(url)("GET", path)).status).toBe(200);
  for (const token of [undefined, shop.ownerToken])
    expect((await caller(url, token)("GET", "/metrics")).status).toBe(401);
  expect((await caller(url, METRICS_TOKEN)("GET", "/v1/stores")).status).toBe(401);
  await caller(url)("GET", `/v1/nothing/${phone(0)}`);
  await vi.waitFor(async () => {
    expect((await caller(url, METRICS_TOKEN).ok("GET", "/metrics")).split("\n")).toEqual(
      expect.arrayContaining([
        'regulars_request_seconds_count{method="POST",route="/v1/visits",status="201"} 1',
        'regulars_job_seconds_count{name="customers",outcome="done"} 1',
        'regulars_up{part="queues"} 1',
        "regulars_stale_customers 0",
      ]),
    );
  }, 30_000);

  const headers = {
    authorization: `Bearer ${shop.tabletToken}`,
    "content-type": "application/json",
    expect: "100-continue",
  };
  const slow = request(`${url}/v1/visits`, { method: "POST", headers });
  await once(slow, "continue");
  const exit = once(child, "close");
  child.kill("SIGTERM");
  await vi.waitFor(() => expect(fetch(`${url}/livez`)).rejects.toThrow(), 30_000);
  slow.end(JSON.stringify({ id: "last", phone: phone(0) }));

  expect((await once(slow, "response"))[0].statusCode).toBe(201);
  expect(await exit).toEqual([0, null]);
  const lines = server.stderr
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(lines).toContainEqual(expect.objectContaining({ level: "debug", route: "/v1/visits", status: 201 }));
  expect(server.stderr).not.toMatch(new RegExp(`202555|${shop.tabletToken}|${ADMIN_TOKEN}|${METRICS_TOKEN}`));
});

test("the commands back up a running server, and restore only a stopped one, whose opt-outs outlive its database", async () => {
  const env = await installation();
  const { url, child } = await startRegulars(["serve"], env);
  const shop = await openShop(url);
  const { path } = JSON.parse((await regulars(["backup", scratchFolder(), "--json"], env)).stdout);
  await shop.tablet.ok("POST", "/v1/consent/opt-out", { phone: phone(0) });
  expect(await regulars(["restore", path], env)).toMatchObject({ code: 2, stderr: expect.stringMatching(/Stop /) });
  child.kill("SIGTERM");
  await once(child, "exit");

  const fresh = await installation({ REGULARS_BACKUPS: env.REGULARS_BACKUPS });
  const { stdout } = await regulars(["restore", path, "--json"], fresh);

  expect(JSON.parse(stdout)).toMatchObject({ stores: [{ id: shop.id, visits: 1 }], optOuts: 1, replacedData: null });
});

test("the example mounts the API and both apps beside a till's own routes", async () => {
  const DATA = scratchFolder();
  const { url, child } = await startProgram(["--import", "tsx", "examples/till-server.ts"], {
    PORT: "0",
    DATA,
    ADMIN_TOKEN,
    DATABASE_URL: "the till's own",
  });
  const shop = await openShop(url);
  expect((await shop.tablet.ok("POST", "/v1/cards/lookup", { phone: phone(0) })).card.stamps).toBe(1);
  expect(await caller(url).ok("GET", "/till/")).toBe("The till's own page\n");
  for (const page of ["/", "/counter/"]) expect(await caller(url).ok("GET", page)).toContain("<script");
  expect((await regulars(["store", "list", "--data", DATA], {})).stdout).toContain(shop.id);
  child.kill("SIGTERM");
  expect(await once(child, "exit")).toEqual([0, null]);
});
