import { appendFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { allRows, backUp, restore } from "../support/backups.js";
import { phone, useWorld, wallClock } from "../support/world.js";

const folder = mkdtempSync(join(tmpdir(), "regulars-backups-"));
const journal = join(folder, "journal.jsonl");
const world = useWorld({ REGULARS_BACKUPS: folder });
const emptyFolder = () => rmSync(folder, { recursive: true, force: true });
beforeEach(emptyFolder);
afterAll(emptyFolder);

const [ANN, BEN, CAI, NEWCOMER] = [0, 1, 2, 3].map(phone);
const resume = (shop) => shop.owner.ok("PUT", "/v1/store/paused", { paused: false });
const segments = async (shop) => (await shop.owner.ok("GET", "/v1/store")).segmentsThisMonth;
const hasOptedOut = async (shop, number) =>
  (await shop.tablet.ok("POST", "/v1/consent/lookup", { phone: number })).optedOut;

async function tick() {
  await world.app.queues.add({ queue: "schedule", name: "tick" });
  await world.stepper.drain();
}

async function loseDatabase() {
  await world.stepper.drain();
  await world.app.db.store.deleteMany();
  await world.app.db.usage.deleteMany();
}

/** Three regulars whose texts are due at 10:00 one day, a backup from 07:00, and a way to let that day pass. */
async function morningOfTexts(settings) {
  const shop = await world.openShop({ settings });
  await shop.goLive();
  await shop.regulars([ANN, BEN, CAI]);
  await world.runTo("2026-05-04 07:00");
  const [day] = wallClock((await world.app.db.forecast.findFirst()).textDueAt.getTime()).split(" ");
  const runTo = (time) => world.runTo(`${day} ${time}`);
  await runTo("07:00");
  return { shop, runTo, path: await backUp(world) };
}

describe.each([
  ["over the old data", () => world.stepper.drain()],
  ["after the database was lost", loseDatabase],
])("the 07:00 backup is restored at 13:00, %s", (_, mishap) => {
  test("the texts of 10:00 do not go again, and their budget stays spent", async () => {
    const { shop, path, runTo } = await morningOfTexts();
    await runTo("13:00");
    expect([world.twilio.sent.length, await segments(shop)]).toEqual([3, 3]);
    await mishap();

    await restore(world.app, path);
    await resume(shop);
    await world.runTo("2026-05-19 17:00");

    expect([world.twilio.sent.length, await segments(shop)]).toEqual([3, 3]);
  });

  test("nor does a confirmation that was waiting; new texts wait until the owner resumes", async () => {
    const shop = await world.openShop();
    await shop.goLive();
    await shop.visit(ANN, { smsConsent: true });
    await world.runTo("2026-05-02 07:00");
    const path = await backUp(world);
    await world.runTo("2026-05-02 13:00");
    await mishap();

    await restore(world.app, path);
    await shop.visit(BEN, { smsConsent: true });
    await world.runTo("2026-05-02 15:00");
    await resume(shop);
    await world.runTo("2026-05-02 17:00");

    expect(world.twilio.sent.map(({ to, at }) => [to, wallClock(at)])).toEqual([
      [ANN, "2026-05-02 10:00"],
      [BEN, "2026-05-02 15:00"],
    ]);
  });

  test("whoever opted out or was erased since still is", async () => {
    const { shop, path, runTo } = await morningOfTexts();
    world.twilio.reply(BEN, "Are you open?");
    await runTo("09:00");
    await shop.visit(NEWCOMER);
    for (const number of [ANN, NEWCOMER]) await shop.tablet.ok("POST", "/v1/consent/opt-out", { phone: number });
    await tick();
    appendFileSync(journal, '\n{"storeId":"cut short by a cra');
    await shop.owner.ok("DELETE", `/v1/customers/${(await shop.customer(BEN)).id}`);
    await tick();
    await runTo("13:00");
    await mishap();

    expect(await restore(world.app, path)).toMatchObject({ isLaterKnown: true, optOuts: 2, erasures: 1 });
    await tick();

    expect(JSON.stringify(await allRows(world.app))).not.toContain(BEN);
    expect(readFileSync(journal, "utf8")).not.toMatch(/202555/);
    const optedOut = await Promise.all([ANN, BEN, CAI, NEWCOMER].map((number) => hasOptedOut(shop, number)));
    expect(optedOut).toEqual([true, true, false, true]);
  });

  test("a digest that fell due since is not issued again", async () => {
    await (await world.openShop()).regulars([ANN]);
    const path = await backUp(world);
    await world.jumpTo("2026-05-08 18:00");
    expect(await world.app.db.digest.count()).toBe(1);
    await mishap();
    await restore(world.app, path);
    await world.runTo("2026-05-08 19:00");
    expect(await world.app.db.digest.count()).toBe(0);
  });

  test("someone who had rejoined before the backup stays in", async () => {
    const shop = await world.openShop();
    await shop.regulars([ANN]);
    await shop.tablet.ok("POST", "/v1/consent/opt-out", { phone: ANN });
    await tick();
    await world.runTo("2026-05-01 19:00");
    await shop.tablet.ok("POST", "/v1/consent/rejoin", { phone: ANN });
    const path = await backUp(world);
    await mishap();
    await restore(world.app, path);
    expect(await hasOptedOut(shop, ANN)).toBe(false);
  });
});

test("with the whole disk lost, a STOP is read from Twilio again, and the report says what is not known", async () => {
  const { shop, path, runTo } = await morningOfTexts();
  world.twilio.reply(ANN, "STOP");
  await runTo("13:00");
  await loseDatabase();
  emptyFolder();

  expect(await restore(world.app, path)).toMatchObject({ isLaterKnown: false, replacedData: null, unknownTexts: 3 });
  await tick();

  expect(await hasOptedOut(shop, ANN)).toBe(true);
});

test("offers sent since the backup can be redeemed, once", async () => {
  const offer = { description: "A free biscuit", cost: 50 };
  const { shop, path, runTo } = await morningOfTexts({ campaigns: { return: { offer } } });
  await runTo("11:00");
  const beforeRedeeming = await backUp(world);
  const [used, unused] = (await world.app.db.offer.findMany()).map(({ code }) => code);
  const redeem = async (id, code) => (await shop.tablet("POST", "/v1/offers/redeem", { id, code })).status;
  expect(await redeem("first", used)).toBe(201);

  for (const backup of [beforeRedeeming, path]) {
    await restore(world.app, backup);
    expect(await redeem("second", used)).toBe(409);
  }
  expect(await redeem("third", unused)).toBe(201);
});

test("access that was taken away, and consent that lapsed, stay so", async () => {
  const { shop, path } = await morningOfTexts();
  await shop.owner.ok("PATCH", `/v1/customers/${(await shop.customer(ANN)).id}`, { phone: NEWCOMER });
  await shop.owner.ok("DELETE", `/v1/tablets/${(await world.app.db.tablet.findFirst()).id}`);
  const { ownerToken } = await shop.owner.ok("POST", "/v1/store/owner-token");
  await world.stepper.drain();

  await restore(world.app, path);

  expect((await shop.tablet("POST", "/v1/visits", { id: "a", phone: BEN })).status).toBe(401);
  expect((await shop.owner("GET", "/v1/store")).status).toBe(401);
  expect((await world.as(ownerToken)("GET", "/v1/store")).status).toBe(200);
  expect(await world.app.db.customer.findFirst({ where: { phone: ANN } })).toMatchObject({ consentAt: null });
});

test("a restore can be undone from the backup that it made", async () => {
  const { shop, path } = await morningOfTexts();
  await shop.visit(NEWCOMER);
  await world.stepper.drain();
  const { stores, replacedData } = await restore(world.app, path);
  expect(stores).toMatchObject([{ visits: 30 }]);
  expect((await restore(world.app, replacedData)).stores).toMatchObject([{ visits: 31 }]);
});
