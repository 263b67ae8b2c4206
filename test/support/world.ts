import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { Prisma } from "../../src/generated/prisma/client.js";
import { buildServer } from "../../src/http/server.js";
import { openApp } from "../../src/platform/app.js";
import { ManualClock } from "../../src/platform/clock.js";
import { readConfig } from "../../src/platform/config.js";
import { createLog } from "../../src/platform/log.js";
import { Stepper } from "../../workers/stepper.js";
import { FRIDAYS, local, phone, START, wallClock, ZONE } from "./calendar.js";
import { startFakeLine } from "./fake-line.js";
import { ACCOUNT, startFakeTwilio } from "./fake-twilio.js";
import { freePort } from "./servers.js";
import { emptyStorage, newFolder } from "./storage.js";

export const ADMIN_TOKEN = "an-admin-token-for-the-tests";
export { FRIDAYS, local, phone, START, wallClock, ZONE };

export function caller(url, token, headers) {
  const call = async (method, path, body) => {
    const response = await fetch(url + path, {
      method,
      headers: {
        ...headers,
        ...(token && { authorization: `Bearer ${token}` }),
        ...(body && { "content-type": "application/json" }),
      },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = response.headers.get("content-type")?.includes("json");
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  };
  /** The body of a call that must succeed. */
  call.ok = async (...request) => {
    const { status, body } = await call(...request);
    expect(status, JSON.stringify(body)).toBeLessThan(300);
    return body;
  };
  return call;
}

async function openShop(world, { settings, ...details } = {}) {
  const store = {
    name: "Corner Cafe",
    zone: ZONE,
    country: "US",
    ...details,
    settings: { holdoutPercent: 0, ...settings },
  };
  const created = await world.as(ADMIN_TOKEN).ok("POST", "/v1/stores", store);
  const shop = {
    ...created,
    owner: world.as(created.ownerToken),
    tablet: world.as(created.tabletToken),
    visit: (number, fields) => shop.tablet.ok("POST", "/v1/visits", { id: randomUUID(), phone: number, ...fields }),
    /** Customers who came on each of these days and agreed to texts. Their confirmations are out of the way. */
    async regulars(numbers, days = FRIDAYS, fields = {}) {
      const visits = numbers.flatMap((number) =>
        days.map((at) => ({ id: randomUUID(), phone: number, at, smsConsent: true, ...fields })),
      );
      for (let start = 0; start < visits.length; start += 1000) {
        const { results } = await shop.tablet.ok("POST", "/v1/visits/batch", {
          visits: visits.slice(start, start + 1000),
        });
        expect(results.filter(({ status }) => status !== 201)).toEqual([]);
      }
      await world.app.db.consentEvent.updateMany({ where: { storeId: created.id }, data: { confirmAt: null } });
      await world.stepper.drain();
    },
    set: (changes) => shop.owner.ok("PATCH", "/v1/store", { settings: changes }),
    async goLive({ monthlyBudget = 1000, ...sender } = {}) {
      await shop.owner.ok("PUT", "/v1/store/sender", { ...ACCOUNT, ...sender });
      await shop.set({ monthlyBudget });
      await shop.owner.ok("PUT", "/v1/store/live", { live: true });
    },
    customer: (number) => shop.owner.ok("POST", "/v1/customers/lookup", { phone: number }),
    /** Oldest first. */
    outbox: async () => (await shop.owner.ok("GET", "/v1/messages?limit=500")).reverse(),
  };
  return shop;
}

const clock = new ManualClock(local(START));
const logged = [];
const log = createLog("info", { write: (line) => logged.push(line) });

async function install() {
  const env = { REGULARS_DATA: newFolder(), ...(await emptyStorage()).env };
  const app = await openApp(readConfig(env), clock, log);
  // No test here crashes the database, so no commit need wait for the disk. The embedded one has a single session.
  const [{ name }] = (await app.database.pool.query("SELECT current_database() AS name")).rows;
  await app.database.pool.query(`SET synchronous_commit = off; ALTER DATABASE ${name} SET synchronous_commit = off`);
  return { env, app, twilio: await startFakeTwilio(clock), line: await startFakeLine(clock) };
}

/** Leaves nothing of the file before: no backups, no rows, and no dead rows for the queues to step over. */
async function clear({ config, database: { pool } }) {
  rmSync(config.backups.folder, { recursive: true, force: true });
  await pool.query(`TRUNCATE ${Object.values(Prisma.ModelName).map((table) => `"${table}"`)} RESTART IDENTITY`);
  if (config.storage.mode === "embedded") await pool.query("VACUUM bullmq.job, bullmq.dedup, bullmq.event");
}

/** Starting a database and warming it up costs more than most files' tests, so a worker keeps one until it ends. */
let installation = null;

/**
 * The whole service for one test file: the real database, queues, workers and HTTP server, a clock that the test
 * moves, and fakes of Twilio and LINE. Each test finds it empty. `env` may be a function of the server's address.
 */
export function useWorld(env = {}) {
  const world = {
    clock,
    logged,
    as: (token, headers) => caller(world.url, token, headers),
    openShop: (details) => openShop(world, details),
    /** Lets time pass with the workers running. */
    runTo: (time, zone) => world.stepper.runTo(local(time, zone)),
    /** The same with the workers down until then. */
    jumpTo: (time, zone) => world.stepper.jumpTo(local(time, zone)),
  };

  beforeAll(async () => {
    installation ??= await install();
    await clear(installation.app);
    world.twilio = installation.twilio;
    world.line = installation.line;
    const port = await freePort();
    world.url = `http://127.0.0.1:${port}`;
    world.env = {
      ...installation.env,
      TWILIO_API_URL: world.twilio.url,
      LINE_API_URL: world.line.url,
      ...(typeof env === "function" ? await env(world.url) : env),
    };
    // A new object, so that what the service keeps in memory for an app starts afresh.
    world.app = { ...installation.app, config: readConfig(world.env) };
    world.stepper = new Stepper(world.app, clock);
    world.server = await buildServer(world.app, ADMIN_TOKEN);
    await world.server.listen({ host: "127.0.0.1", port });
  });

  beforeEach(async () => {
    clock.set(local(START));
    world.twilio.reset();
    world.line.reset();
    // Otherwise the clock stops a dozen more times for each text, to ask after it.
    world.twilio.delivers = true;
    world.logged.length = 0;
    await world.app.db.store.deleteMany();
    await world.app.db.event.deleteMany();
    await world.app.db.usage.deleteMany();
    await world.app.db.attempt.deleteMany();
    await world.app.db.link.deleteMany();
  });

  afterEach(async ({ task }) => {
    if (task.result?.state === "fail") console.error(world.logged.join(""));
    await world.stepper.drain();
    expect(world.logged.join("")).not.toMatch(
      new RegExp(`\\+\\d{8}|${ACCOUNT.authToken}|Basic |line-token|U0{8}|(owner|tablet|session|setup)_\\w{8}`),
    );
  });

  afterAll(async () => {
    await world.server.close();
    await world.stepper.stop();
  });

  return world;
}
