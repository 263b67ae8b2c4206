import { expect, onTestFinished, test, vi } from "vitest";
import { sum } from "../../src/model/statistics.js";
import { getStore } from "../../src/stores/store.js";
import { runImport } from "../../src/visits/imports/run-import.js";
import { fileOf } from "../imports/files.js";
import { csv, openShopWithFiles } from "../support/uploads.js";
import { phone, useWorld } from "../support/world.js";

const world = useWorld();

const ROWS = Array.from({ length: 9000 }, (_, i) => `${phone(i % 600)},${46000 + Math.floor(i / 600)},yes`);
const FILE = csv("phone,date,ok", ROWS);
const WHOLE = { visits: 9000, customers: 600, stamps: 9000, consents: 600 };
const NOTHING = { visits: 0, customers: 0, stamps: 0, consents: 0 };

async function stored() {
  const { db } = world.app;
  const customers = await db.customer.findMany();
  return {
    visits: await db.visit.count(),
    customers: customers.length,
    stamps: sum(customers.flatMap(({ stampsEarned }) => stampsEarned)),
    consents: await db.consentEvent.count(),
  };
}

/** Runs an import as another process would, with a hand on each of its transactions. */
async function importThrough($transaction, shop) {
  const db = new Proxy(world.app.db, { get: (real, name) => (name === "$transaction" ? $transaction : real[name]) });
  const request = { path: fileOf(FILE), fileName: "f", stamps: true, options: { consentColumn: "ok" } };
  return runImport({ ...world.app, db }, await getStore(world.app, shop.id), request);
}

/** Freezes an import for good between two transactions, as a kill does. */
function killedImport(shop, isFatal) {
  return new Promise((died, failed) => {
    const $transaction = async (work) =>
      isFatal(await stored()) ? new Promise(() => died("killed")) : world.app.db.$transaction(work);
    importThrough($transaction, shop).then(() => died("finished"), failed);
  });
}

test("killed while staging, an import shows nowhere, and a worker clears all but a tablet's work", async () => {
  const shop = await openShopWithFiles(world);
  expect(await killedImport(shop, ({ visits }) => visits > 0)).toBe("killed");
  expect((await stored()).visits).toBe(2000);
  for (const route of ["imports", "exports/visits?format=json", "exports/customers?format=json"]) {
    expect(await shop.owner.ok("GET", `/v1/${route}`)).toEqual([]);
  }
  expect((await shop.visit(phone(0))).card.stamps).toBe(1);
  await world.runTo("2026-05-01 18:36");
  expect(await stored()).toEqual({ visits: 1, customers: 1, stamps: 1, consents: 0 });
  expect(await world.app.db.import.count()).toBe(0);
});

test("an erasure halfway stops it with the reason, and nothing is added", async () => {
  const shop = await openShopWithFiles(world);
  const { customerId } = await shop.visit(phone(0));
  const $transaction = async (work) => {
    if ((await stored()).visits > 1) await shop.owner("DELETE", `/v1/customers/${customerId}`);
    return world.app.db.$transaction(work);
  };
  await expect(importThrough($transaction, shop)).rejects.toMatchObject({
    kind: "conflict",
    message: expect.stringMatching(/erased or merged/),
  });
  expect(await stored()).toEqual(NOTHING);
  expect(await shop.import(FILE)).toMatchObject({ imported: 8985 });
});

test("someone who joins at the counter halfway through is one customer, with both sets of stamps", async () => {
  const shop = await openShopWithFiles(world);
  let joined = null;
  const $transaction = async (work) => {
    if ((await world.app.db.import.count()) > 0) joined ??= await shop.visit(phone(0));
    return world.app.db.$transaction(work);
  };
  await importThrough($transaction, shop);
  expect(await stored()).toEqual({ ...WHOLE, visits: 9001, stamps: 9001 });
  expect(await world.app.db.visit.count({ where: { customerId: joined.customerId } })).toBe(16);
});

test("it can be run again at once", async () => {
  const shop = await openShopWithFiles(world);
  await killedImport(shop, ({ visits }) => visits > 0);
  expect(await shop.import(FILE, { stamps: true, consentColumn: "ok" })).toMatchObject({
    imported: 9000,
    newCustomers: 600,
  });
  expect(await stored()).toEqual(WHOLE);
});

test("killed after publishing, a worker gives the rest of the stamps and consent, once", async () => {
  const shop = await openShopWithFiles(world);
  expect(await killedImport(shop, ({ consents }) => consents > 0)).toBe("killed");
  expect(await stored()).toMatchObject({ visits: 9000, consents: 500 });
  await world.runTo("2026-05-01 18:36");
  expect(await stored()).toEqual(WHOLE);
});

test("a fault late in the file takes back what was staged, and arrives after the progress", async () => {
  const shop = await openShopWithFiles(world);
  const response = await shop.post(
    "/v1/imports",
    `${FILE}\n"unclosed`,
    {},
    { headers: { accept: "application/x-ndjson" } },
  );
  const events = (await response.text())
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(events.at(-2).progress).toBeGreaterThan(0.5);
  expect(events.at(-1).problem).toMatchObject({ status: 400, detail: expect.stringContaining("Line 9002") });
  expect(await stored()).toEqual(NOTHING);
});

test("hanging up cancels", async () => {
  const shop = await openShopWithFiles(world);
  const hangUp = new AbortController();
  const init = { headers: { accept: "application/x-ndjson" }, signal: hangUp.signal };
  const response = await shop.post("/v1/imports", csv(FILE, ...Array(20).fill(ROWS)), {}, init);
  for await (const chunk of response.body) if (Buffer.from(chunk).includes('"progress":0.')) break;
  hangUp.abort();
  // After an abort, fetch opens a spare connection that would hold up the server's closing.
  onTestFinished(() => world.server.server.closeAllConnections());
  await vi.waitFor(async () => expect(await world.app.db.import.count()).toBe(0), 30_000);
  expect(await stored()).toEqual(NOTHING);
});
