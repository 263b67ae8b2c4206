import { expect, onTestFinished, test, vi } from "vitest";
import { sum } from "../../src/model/statistics.js";
import { openApp } from "../../src/platform/app.js";
import { readConfig } from "../../src/platform/config.js";
import { regulars, startServer } from "../support/command.js";
import { emptyStorage } from "../support/storage.js";
import { phone } from "../support/world.js";

const CREATE = ["store", "create", "--name", "Corner Cafe", "--zone", "America/New_York", "--country", "us", "--json"];

test("after kill -9 under load and a restart, every acknowledged visit is there, stamped once and recomputed", async () => {
  const { env, remove } = await emptyStorage();
  let server = await startServer(env);
  onTestFinished(() => server.stop("SIGKILL").then(remove));
  const { tabletToken, ownerToken } = JSON.parse((await regulars(CREATE, env)).stdout);

  const acknowledged = [];
  let posted = 0;
  const headers = { authorization: `Bearer ${tabletToken}`, "content-type": "application/json" };
  const postUntilKilled = async () => {
    for (;;) {
      const visit = { id: `v${posted++}`, phone: phone(posted % 300) };
      const response = await fetch(`${server.url}/v1/visits`, {
        method: "POST",
        headers,
        body: JSON.stringify(visit),
      }).catch(() => null);
      if (!response) return;
      expect(response.status).toBe(201);
      if (acknowledged.push(visit) === 500) server.child.kill("SIGKILL");
    }
  };
  await Promise.all(Array.from({ length: 16 }, postUntilKilled));
  await server.stop("SIGKILL");

  server = await startServer(env);
  const customers = new Set(acknowledged.map((visit) => visit.phone));
  const today = () => fetch(`${server.url}/v1/today`, { headers: { authorization: `Bearer ${ownerToken}` } });
  await vi.waitFor(async () => expect((await (await today()).json()).states.new).toBe(customers.size), {
    timeout: 90_000,
    interval: 250,
  });
  await server.stop("SIGTERM");
  expect(server.child.exitCode).toBe(0);

  const app = await openApp(readConfig(env));
  const keys = (await app.db.visit.findMany()).map(({ key }) => key);
  const stamps = (await app.db.customer.findMany()).flatMap(({ stampsEarned }) => stampsEarned);
  const forecasts = await app.db.forecast.count();
  await app.close();
  expect(keys).toEqual(expect.arrayContaining(acknowledged.map(({ id }) => id)));
  expect([sum(stamps), forecasts]).toEqual([keys.length, customers.size]);
});
