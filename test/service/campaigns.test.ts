import { expect, test } from "vitest";
import { historyChanged } from "../../src/forecast/stale-marks.js";
import { formatDay, parseDay } from "../../src/model/day.js";
import { changeStore, getStore } from "../../src/stores/store.js";
import { FRIDAYS, local, phone, useWorld } from "../support/world.js";

const world = useWorld();

const ON = { on: true };
const OFF = { on: false };
const previews = async (shop) => (await shop.outbox()).filter(({ status }) => status === "preview");
const kinds = async (shop) => (await previews(shop)).map(({ kind }) => kind);

test("by default a regular who stops coming gets return, then overdue after the cap, and nothing more", async () => {
  const shop = await world.openShop();
  await shop.regulars([phone(0)]);
  await shop.regulars([phone(1)], ["2026-05-01"], { stamps: 9 });
  await world.runTo("2026-05-30 12:00");
  await world.jumpTo("2026-08-20 12:00");
  expect((await previews(shop)).map(({ kind, at }) => [kind, at.slice(0, 10)])).toEqual([
    ["return", "2026-05-07"],
    ["overdue", "2026-05-21"],
  ]);
  expect((await shop.customer(phone(1))).texting.whyNot.map(({ code }) => code)).toEqual([
    "too-unsure",
    "too-unsure",
    "campaign-off",
    "campaign-off",
    "campaign-off",
  ]);
});

test("the filter keeps return and overdue from a customer whose rhythm is uncertain", async () => {
  const shop = await world.openShop({ settings: { cutoffDays: 1 } });
  await shop.regulars([phone(0)], ["2026-04-10", "2026-04-17", "2026-05-01"]);
  await world.runTo("2026-06-15 12:00");
  expect([await kinds(shop), (await shop.customer(phone(0))).forecast.state]).toEqual([[], "dormant"]);
});

test("win-back goes once, three weeks before churn", async () => {
  const shop = await world.openShop({ settings: { campaigns: { return: OFF, overdue: OFF, "win-back": ON } } });
  await shop.regulars([phone(0)]);
  await world.jumpTo("2026-08-01 12:00");
  await world.runTo("2026-09-05 12:00");
  expect(await previews(shop)).toMatchObject([{ kind: "win-back", at: "2026-08-08T10:00:00-04:00" }]);
  expect((await shop.customer(phone(0))).transitions[0]).toMatchObject({ to: "churned", day: "2026-08-29" });
});

test("second-visit goes once to one-time customers, at the middle of the store's curve", async () => {
  const shop = await world.openShop({
    settings: {
      trade: "cafe",
      hours: { weekdays: ["mon", "tue", "wed", "thu", "fri", "sat", "sun"], from: "10:00", to: "17:00" },
      campaigns: { return: OFF, overdue: OFF, "second-visit": ON },
    },
  });
  await shop.regulars([phone(0)], ["2026-05-01"]);
  await shop.regulars([phone(1)], ["2026-04-30", "2026-05-01"]);
  const { median } = (await getStore(world.app, shop.id)).forecaster.secondVisitDays;
  await world.runTo("2026-06-05 12:00");
  expect(await previews(shop)).toMatchObject([
    { kind: "second-visit", to: "…0101", at: `${formatDay(parseDay("2026-05-01") + median)}T10:00:00-04:00` },
  ]);
});

test("reward takes return's place for a card one stamp short or full", async () => {
  const shop = await world.openShop({
    settings: { card: { size: 11, reward: "a free coffee" }, campaigns: { reward: ON } },
  });
  await shop.regulars([phone(0)]);
  await shop.regulars([phone(1)], FRIDAYS, { stamps: 2 });
  await shop.regulars([phone(2)], FRIDAYS, { stamps: 0 });
  await world.runTo("2026-05-08 12:00");
  expect((await previews(shop)).map(({ to, body }) => `${to} ${body}`).sort()).toEqual([
    "…0101 Corner Cafe: Just one more stamp to a free coffee. Reply STOP to opt out.",
    "…0102 Corner Cafe: Your card is full. Come in for a free coffee. Reply STOP to opt out.",
    "…0103 Corner Cafe: Coming by soon? We look forward to seeing you. Reply STOP to opt out.",
  ]);
});

test("turning dormant in loaded history triggers no text, and loading it cancels none that was planned", async () => {
  const shop = await world.openShop({ settings: { campaigns: { return: OFF } } });
  await shop.regulars([phone(1)], FRIDAYS.slice(0, 8));
  await changeStore(world.app, shop.id, historyChanged(await getStore(world.app, shop.id), world.clock.now()));
  await shop.regulars([phone(0)], FRIDAYS.slice(0, 8));
  await world.runTo("2026-05-09 12:00");
  expect(await previews(shop)).toMatchObject([{ kind: "overdue", to: "…0102" }]);
  expect((await shop.customer(phone(0))).texting.whyNot[1].code).toBe("history");
});

test.each(["{{code}}", "{{store}}", "<b>", "$&"])("a customer named %s is shown as typed", async (name) => {
  const shop = await world.openShop({ settings: { campaigns: { return: { template: "Hi {{ name }}!" } } } });
  await shop.regulars([phone(0)]);
  await world.app.db.customer.updateMany({ data: { name } });
  const { sample } = await shop.owner.ok("POST", "/v1/campaigns/return/preview", {});
  expect(sample.body).toBe(`Corner Cafe: Hi ${name}! Reply STOP to opt out.`);
});

test("a preview shows the text, its segments, who would get it and the cost, and saves nothing", async () => {
  const shop = await world.openShop({ settings: { segmentCost: 1.5, campaigns: { return: OFF } } });
  await shop.regulars([phone(0), phone(1)]);
  await shop.regulars([phone(2)], FRIDAYS, { smsConsent: false });
  const change = { template: "We’re here.", offer: { description: "Half off", cost: 200 } };
  expect(await shop.owner.ok("POST", "/v1/campaigns/return/preview", change)).toMatchObject({
    sample: {
      body: "Corner Cafe: We’re here. Half off with code XXXXXX until May 21. Reply STOP to opt out.",
      segments: 2,
      costlyCharacters: ["’"],
    },
    texts: 2,
    segments: 4,
    smsCost: 6,
    mostOfferCost: 400,
  });
  expect((await shop.owner.ok("GET", "/v1/store")).settings.campaigns.return).toEqual({
    on: false,
    template: null,
    offer: null,
  });
});

test.each([
  [{ campaigns: { return: { template: "Hi {{nmae}}" } } }, /\{\{nmae\}\} is not one of/],
  [{ hours: { weekdays: ["mon"], from: "10:00", to: "23:00" } }, /between 08:00 and 20:00/],
  [{ hours: { weekdays: ["mon"], from: "17:00", to: "10:00" } }, /end after they start/],
  [{ closures: [{ from: "2026-05-01", to: "2036-05-01" }] }, /more than a year/],
  [{ closures: [{ from: "2026-02-30", to: "2026-05-01" }] }, /closures\.0\.from/],
  [{ region: "ZZ" }, /US has .*NY/],
])("the setting %j is refused", async (settings, cause) => {
  const shop = await world.openShop();
  expect(await shop.owner("PATCH", "/v1/store", { settings })).toMatchObject({
    status: 400,
    body: { detail: expect.stringMatching(cause) },
  });
});

test("the results compare all visits since each first text, price the unpriced, and say when they cannot tell", async () => {
  const shop = await world.openShop({ settings: { holdoutPercent: 50, segmentCost: 2, campaigns: { overdue: OFF } } });
  await shop.goLive({ segmentsPerMinute: 6000 });
  await shop.regulars(Array.from({ length: 90 }, (_, index) => phone(index)));
  await world.runTo("2026-05-08 17:00");
  expect(await shop.owner.ok("GET", "/v1/results")).toMatchObject({
    verdict: "too-early",
    waiting: 90,
    extraVisits: null,
  });

  await shop.owner.ok("PUT", "/v1/store/paused", { paused: true });
  world.clock.set(local("2026-07-01 12:00"));
  const texted = world.twilio.sent.map(({ to }) => to);
  const everyone = (await world.app.db.customer.findMany()).map((customer) => customer.phone);
  await shop.regulars(
    everyone.filter((_, index) => index % 3 > 0),
    ["2026-05-15", "2026-06-12"],
  );
  await shop.regulars(texted, ["2026-05-22", "2026-05-29", "2026-06-05"]);
  expect(await shop.owner.ok("GET", "/v1/results")).toMatchObject({
    visitsVerdict: "more",
    profitVerdict: "no-prices",
    profit: null,
  });

  await shop.set({ typicalSpend: 500, marginPercent: 60 });
  const results = await shop.owner.ok("GET", "/v1/results");
  expect(results).toMatchObject({
    verdict: "pays",
    texted: texted.length,
    heldOut: 90 - texted.length,
    cost: 2 * texted.length,
  });
  expect(results.extraVisits.value / texted.length).toBeCloseTo(3, -0.2);
  expect(results.profit.value / (results.extraVisits.value * 500 * 0.6 - results.cost)).toBeCloseTo(1, 2);
});
