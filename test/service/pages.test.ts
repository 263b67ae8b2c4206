import { expect, test } from "vitest";
import { markCustomersStale } from "../../src/forecast/stale-marks.js";
import { movesFromTimelines } from "../../src/model/index.js";
import { addSimulatedYear } from "../../src/operations/demo/simulated-history.js";
import { MINUTE } from "../../src/platform/clock.js";
import { MOVES } from "../../src/reports/store-chain.js";
import { getStore } from "../../src/stores/store.js";
import { csv, openShopWithFiles } from "../support/uploads.js";
import { FRIDAYS, phone, useWorld } from "../support/world.js";

const world = useWorld();

/** Members who have had no visit, and so cost nothing to make. */
function addMembers(shop, count) {
  const data = Array.from({ length: count }, (_, n) => ({ storeId: shop.id, code: `X${n}`, createdAt: new Date(0) }));
  return world.app.db.customer.createMany({ data });
}

test("an empty store's pages are empty, not broken", async () => {
  const { owner } = await world.openShop();
  expect(await owner.ok("GET", "/v1/today")).toMatchObject({ came: 0, currency: null, slipping: { count: 0 } });
  expect(await owner.ok("GET", "/v1/customers?q=")).toMatchObject({ customers: [], next: null, total: 0 });
  expect((await owner.ok("POST", "/v1/churn", {})).projection).toEqual([]);
  const { view, forecasts } = await owner.ok("GET", "/v1/digests/current");
  expect([view.headline, forecasts]).toEqual(["No regular is slipping away.", null]);
  await owner.ok("GET", "/v1/trade-off");
  await world.stepper.drain();
  expect((await owner.ok("GET", "/v1/trade-off")).status).toBe("too-short");
});

test("today expects a regular on their day until they come, and says who is slipping", async () => {
  const shop = await world.openShop();
  await shop.regulars([phone(0)], FRIDAYS, { amount: 500 });
  await shop.regulars([phone(1)], FRIDAYS.slice(0, 7), { amount: 500, smsConsent: false });
  const today = () => shop.owner.ok("GET", "/v1/today");
  expect((await today()).texts).toMatchObject({ nextSevenDays: 1, planned: [{ to: "…0101", campaign: "return" }] });

  await world.jumpTo("2026-05-08 09:00");
  const { expected, slipping } = await today();
  const { forecast } = await shop.customer(phone(0));
  expect(expected.customers).toMatchObject([{ label: "…0101", usualWeekday: 4 }]);
  expect(expected.customers[0].chance).toBeCloseTo(forecast.nextVisitByDay[0], 3);
  expect(slipping).toMatchObject({ count: 1, customers: [{ label: "…0102", daysAway: 28, action: "ask-consent" }] });
  expect(slipping.valueAtStake).toBeCloseTo(slipping.customers[0].valueAtStake, 1);

  await shop.visit(phone(0));
  await world.stepper.drain();
  expect(await today()).toMatchObject({ came: 1, expected: { customers: [] } });
});

test("a profile has the gaps under both curves, and one timeline", async () => {
  const shop = await world.openShop();
  await shop.regulars([phone(0)]);
  await world.runTo("2026-05-07 12:00");
  await shop.tablet.ok("POST", "/v1/cards/redeem", { id: "reward", phone: phone(0) });
  const { forecast, timeline } = await shop.customer(phone(0));
  const [weekly, ...others] = forecast.gaps.filter(({ count }) => count > 0);
  expect([weekly.from, weekly.to, weekly.count, others]).toEqual([7, 7, 9, []]);
  expect(weekly.posterior).toBeGreaterThan(3 * weekly.prior);
  expect(forecast.gaps.reduce((sum, { posterior }) => sum + posterior, 0)).toBeCloseTo(1, 1);
  expect(timeline.slice(0, 3).map(({ type }) => type)).toEqual(["card", "text", "visit"]);
});

test("the pages of every order hold every customer once, in that order", async () => {
  const shop = await world.openShop();
  const { db } = world.app;
  const store = await getStore(world.app, shop.id);
  await addSimulatedYear(db, store, world.clock.now(), { customers: 60, price: (cents) => cents * 1000 });
  const ids = (await db.customer.findMany()).map(({ id }) => id);
  await markCustomersStale(db, ids);
  await world.jumpTo("2026-05-01 18:31");

  const urgency = ["left", "churned", "retained", "new", "returned", "dormant"];
  const keys = {
    recency: (row) => Date.parse(row.lastVisit),
    frequency: (row) => row.visitDays,
    spend: (row) => row.spend,
    value: (row) => row.valueAtStake,
    state: (row) => urgency.indexOf(row.state) * 1e9 + row.valueAtStake,
  };
  const { customers: all } = await shop.owner.ok("GET", "/v1/customers?limit=200");
  expect(all).toHaveLength(60);
  for (const [sort, key] of Object.entries(keys)) {
    for (const filter of ["order=desc", "order=asc", "order=desc&q=m", "order=asc&state=churned"]) {
      const seen = [];
      for (let after = ""; after !== null; ) {
        const page = await shop.owner.ok("GET", `/v1/customers?sort=${sort}&${filter}&limit=13${after}`);
        seen.push(...page.customers);
        after = page.next && `&after=${page.next}`;
      }
      const wanted = all
        .filter(({ state }) => !filter.includes("churned") || state === "churned")
        .sort((a, b) => key(a) - key(b) || a.customerId - b.customerId);
      expect(seen, `${sort} ${filter}`).toEqual(filter.includes("desc") ? wanted.reverse() : wanted);
    }
  }
  expect((await shop.owner("GET", "/v1/customers?after=nonsense")).status).toBe(400);

  const timelines = await db.customer.findMany({ include: { transitions: { orderBy: { id: "asc" } } } });
  const changes = (await MOVES.personal.make(db, store, 0)).filter(
    ({ month, from, to }) => from !== to && month < "2026-05",
  );
  const pure = movesFromTimelines(
    timelines.map(({ transitions }) => transitions),
    store.dayAt(world.clock.now()),
  );
  expect(new Set(changes)).toEqual(new Set(pure));
});

test("search finds a name, a code or a number however it is typed, and follows a change", async () => {
  const shop = await world.openShop({ country: "TW", zone: "Asia/Taipei" });
  const names = { "+886912345678": "Café 100%", "+886987654321": "測試 顧客", "+886911222333": "テスト" };
  for (const number of Object.keys(names)) await shop.visit(number);
  await world.stepper.drain();
  await addMembers(shop, 1200);
  await shop.visit("+886900000001");
  const search = async (query) =>
    (await shop.owner.ok("GET", `/v1/customers?q=${encodeURIComponent(query)}`)).customers.map(({ label }) => label);
  expect(await search("5678")).toEqual(["…5678"]);
  for (const [number, name] of Object.entries(names)) {
    await shop.owner.ok("PATCH", `/v1/customers/${(await shop.customer(number)).id}`, { name });
  }
  for (const query of ["CAFE", "100% caf", "%", "0912-345-678", "０９１２", "+886 912", "…5678"]) {
    expect(await search(query), query).toEqual(["Café 100%"]);
  }
  expect(await search("測試顧")).toEqual(["測試 顧客"]);
  for (const query of ["てすと", "ﾃｽﾄ"]) expect(await search(query)).toEqual(["テスト"]);
  expect(await search("0001")).toEqual(["…0001"]);
  expect(await search("_")).toEqual([]);
});

test("a search can be kept to one state", async () => {
  const shop = await world.openShop();
  await shop.regulars([phone(0)]);
  await shop.regulars([phone(1)], FRIDAYS.slice(-1));
  const found = async (state) =>
    (await shop.owner.ok("GET", `/v1/customers?q=555&state=${state}`)).customers.map(({ label }) => label);
  expect([await found("retained"), await found("new"), await found("dormant")]).toEqual([["…0101"], ["…0102"], []]);
});

test.each([
  ["a small store's totals are never behind", 0, [2, 2, 2]],
  ["a middling store's are a minute behind at most", 600, [1, 2, 2]],
  ["a large store's are renewed in the background", 5000, [1, 1, 2]],
])("%s", async (_, members, expected) => {
  const shop = await world.openShop();
  await addMembers(shop, members);
  const came = async () => {
    await world.stepper.drain();
    return (await shop.owner.ok("GET", "/v1/today")).came;
  };
  await shop.visit(phone(0));
  expect(await came()).toBe(1);
  await shop.visit(phone(1));
  const atOnce = await came();
  world.clock.set(world.clock.now() + MINUTE);
  expect([atOnce, await came(), await came()]).toEqual(expected);
});

test.each([false, true])(
  "a large store's summaries are ready after an import (looked at meanwhile: %s)",
  async (looks) => {
    const shop = await openShopWithFiles(world);
    await addMembers(shop, 5000);
    const file = csv(
      "phone,date",
      FRIDAYS.map((day) => `${phone(0)},${day}`),
    );
    const today = () => shop.owner.ok("GET", "/v1/today");
    await shop.import(file);
    if (looks) expect(await today()).toMatchObject({ isLearning: true, states: { retained: 0 } });
    await world.runTo("2026-05-01 18:31");

    const kept = await world.app.db.summary.findMany({ orderBy: { name: "asc" } });
    expect(kept.filter(({ content }) => content).map(({ name }) => name)).toEqual([
      "census",
      "consenting sample",
      "last seven days",
      "moves",
      "results",
    ]);
    expect(await today()).toMatchObject({ isLearning: false, states: { retained: 1 } });
  },
);
