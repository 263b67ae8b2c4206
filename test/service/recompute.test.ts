import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { assess } from "../../src/forecast/assess.js";
import { loadFacts } from "../../src/forecast/facts.js";
import { forecastRow, saveForecasts } from "../../src/forecast/save-forecasts.js";
import { markCustomersStale } from "../../src/forecast/stale-marks.js";
import { formatDay, parseDay, simulateShop } from "../../src/model/index.js";
import { getStore } from "../../src/stores/store.js";
import { FRIDAYS, local, phone, useWorld } from "../support/world.js";

const world = useWorld();

const timeline = async (shop, number) =>
  (await shop.customer(number)).transitions.reverse().map(({ day, to }) => `${day} ${to}`);

test("after a visit the stored forecast is the model's", async () => {
  const shop = await world.openShop();
  await shop.regulars([phone(0)]);
  const expected = (await getStore(world.app, shop.id)).forecaster.customer(FRIDAYS.map(parseDay));
  const [stored] = await world.app.db.forecast.findMany();
  const saturday = parseDay("2026-05-02");
  expect(stored).toMatchObject({
    visitDays: 10,
    eligible: true,
    state: "retained",
    cycleDays: expect.closeTo(expected.cycle.days, 3),
    cycleLow: expect.closeTo(expected.cycle.low, 3),
    cycleHigh: expect.closeTo(expected.cycle.high, 3),
    active: expect.closeTo(expected.active(saturday), 3),
    forecastFrom: saturday,
    nextVisitByDay: expected.nextVisitByDay(saturday, 28).map((chance) => Math.round(chance * 100_000)),
  });
  expect(await world.app.db.stale.count()).toBe(0);
});

test("visits and time move a customer through every state, and each move is stored", async () => {
  const shop = await world.openShop();
  await shop.regulars([phone(0)]);
  await world.runTo("2026-05-29 12:00");
  await shop.visit(phone(0));
  await world.jumpTo("2026-06-05 12:00");
  await shop.visit(phone(0));
  await world.jumpTo("2027-06-10 12:00");
  await shop.visit(phone(0));
  await world.stepper.drain();
  expect(await timeline(shop, phone(0))).toEqual([
    "2026-02-27 new",
    "2026-03-06 retained",
    expect.stringMatching(/^2026-05-1\d dormant/),
    "2026-05-29 returned",
    "2026-06-05 retained",
    expect.stringMatching(/^2026-06-[12]\d dormant/),
    expect.stringMatching(/^2026-1[01]-\d\d churned/),
    "2027-06-10 new",
  ]);
});

test("visits out of order, with a wrong one undone, give the result of the right history", async () => {
  const shop = await world.openShop();
  const today = parseDay("2026-05-01");
  let customers = 0;
  const stored = async (number) => {
    const { customerId, revision, ...forecast } = await world.app.db.forecast.findFirst({
      where: { customer: { phone: number } },
    });
    return { forecast, timeline: await timeline(shop, number) };
  };
  const postOneByOne = async (number, daysAgo) => {
    for (const ago of daysAgo) {
      await shop.visit(number, { id: `${number} ${ago}`, at: formatDay(today - ago) });
      await world.stepper.drain();
    }
  };
  await fc.assert(
    fc.asyncProperty(
      fc.uniqueArray(fc.nat(400), { minLength: 3, maxLength: 7 }),
      fc.boolean(),
      async ([wrong, ...daysAgo], slips) => {
        const [tidy, muddled] = [phone(customers++), phone(customers++)];
        await postOneByOne(
          tidy,
          daysAgo.toSorted((a, b) => b - a),
        );
        await postOneByOne(muddled, slips ? [wrong, ...daysAgo] : daysAgo);
        if (slips)
          await shop.tablet.ok("POST", `/v1/visits/${encodeURIComponent(`${muddled} ${wrong}`)}/undo`, {
            reason: "A slip",
          });
        await world.stepper.drain();
        expect(await stored(muddled)).toEqual(await stored(tidy));
      },
    ),
    { seed: 2, numRuns: 8 },
  );
});

test("a recompute that is overtaken leaves the customer stale, and a tick finishes the work", async () => {
  const { app, clock } = world;
  const shop = await world.openShop();
  const { customerId } = await shop.visit(phone(0));
  await world.stepper.drain();
  await markCustomersStale(app.db, [customerId]);
  const read = await loadFacts(app.db, [customerId]);
  const rows = [forecastRow(assess(await getStore(app, shop.id), read[0], clock.now()))];

  await markCustomersStale(app.db, [customerId]);
  expect(await saveForecasts(app.db, rows, read)).toEqual([customerId]);
  expect(await app.db.stale.count()).toBe(1);
  expect(await saveForecasts(app.db, rows, read)).toEqual([]);
  await world.runTo("2026-05-01 18:31");
  expect([await app.db.stale.count(), await app.db.transition.count()]).toEqual([0, 1]);
});

test("a visit is forecast while other stores' reviews are stuck", async () => {
  const { app } = world;
  const [shop, ...others] = [await world.openShop(), await world.openShop(), await world.openShop()];
  let release = null;
  const stuck = new Promise((resolve) => {
    release = resolve;
  });
  const { findMany } = app.db.stale;
  const reading = vi.spyOn(app.db.stale, "findMany").mockImplementation((query) => stuck.then(() => findMany(query)));
  try {
    await app.queues.addForStores(
      { queue: "review", name: "review" },
      others.map(({ id }) => id),
    );
    await vi.waitFor(() => expect(reading).toHaveBeenCalledTimes(2), 10_000);
    await shop.visit(phone(0));
    await vi.waitFor(async () => expect(await app.db.forecast.count()).toBe(1), 10_000);
  } finally {
    release();
    await world.stepper.drain();
    reading.mockRestore();
  }
});

async function busyCafe(settings) {
  const shop = await world.openShop({ settings });
  const { customers } = simulateShop({
    trade: "cafe",
    customers: 150,
    days: 120,
    start: parseDay("2026-01-02"),
    seed: 3,
  });
  for (const [index, { days }] of customers.entries()) await shop.regulars([phone(index)], days.map(formatDay));
  return shop;
}

test.each([
  ["declared", [{ from: "2026-05-02", to: "2026-05-22" }], "2026-05-02"],
  ["not declared", [], "2026-05-07"],
])("a three-week closure, %s, turns nobody dormant and sets off no texts", async (_, closures, quietFrom) => {
  const shop = await busyCafe({ closures, campaigns: { "win-back": { on: true } } });
  await world.runTo("2026-05-23 09:00");
  const { db } = world.app;
  expect((await db.store.findFirst()).model.source).toBe("fitted");
  expect(
    await db.transition.count({ where: { day: { gte: parseDay("2026-05-04"), lte: parseDay("2026-05-22") } } }),
  ).toBe(0);
  expect(
    await db.message.count({ where: { status: "preview", at: { gte: new Date(local(`${quietFrom} 04:00`)) } } }),
  ).toBe(0);
  expect((await shop.owner.ok("GET", "/v1/messages/planned")).length).toBeGreaterThan(0);
});

test("a fit that fails keeps the last good model", async () => {
  const shop = await busyCafe();
  await world.runTo("2026-05-02 05:00");
  const { db } = world.app;
  const { model, settings } = await db.store.findFirst();
  // No request can store this, and no fit can use it.
  await db.store.update({
    where: { id: shop.id },
    data: { settings: { ...settings, usualCycleDays: -1 }, revision: { increment: 1 } },
  });
  await world.jumpTo("2026-05-10 05:00");
  expect(await db.store.findFirst()).toMatchObject({ model, fittedDay: parseDay("2026-05-10") });
  expect(world.logged.join()).toContain("keeping the last good one");
});

test("a clock that ran a year ahead and was put right leaves no trace in the states or the schedule", async () => {
  const shop = await world.openShop();
  await shop.regulars([phone(0)]);
  await world.jumpTo("2027-05-01 12:00");
  expect((await world.app.db.forecast.findFirst()).state).toBe("churned");
  await world.jumpTo("2026-05-02 12:00");
  expect(await timeline(shop, phone(0))).toEqual(["2026-02-27 new", "2026-03-06 retained"]);
  expect(await world.app.db.store.findFirst()).toMatchObject({
    dailyDueAt: new Date(local("2026-05-03 04:00")),
    digestDueAt: new Date(local("2026-05-04 06:00")),
  });
});
