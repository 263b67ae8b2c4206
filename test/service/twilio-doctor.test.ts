import { expect, test } from "vitest";
import { ACCOUNT, API_KEY, SAMPLE_URL, SERVICE } from "../support/fake-twilio.js";
import { phone, useWorld } from "../support/world.js";

const world = useWorld();

async function shopWith(sender = {}, details = {}) {
  const shop = await world.openShop({ ...details, settings: { monthlyBudget: 100 } });
  await shop.owner.ok("PUT", "/v1/store/sender", { ...ACCOUNT, ...sender });
  return shop;
}

const blockersIn = (checks) =>
  checks.filter(({ status }) => status === "blocks").map(({ code, canFix }) => code + (canFix ? " (fixable)" : ""));
const blockers = async (shop) => blockersIn(await shop.owner.ok("GET", "/v1/store/doctor"));
const fix = async (shop, code) => blockersIn(await shop.owner.ok("POST", "/v1/store/doctor/fix", { code }));

test.each([SERVICE, ACCOUNT.from])(
  "a service that discards the replies to %s cannot go live until it is set right",
  async (from) => {
    world.twilio.services[SERVICE].defersToNumber = false;
    world.twilio.numbers[ACCOUNT.from].smsUrl = SAMPLE_URL;
    const shop = await shopWith({ from });
    expect(await blockers(shop)).toEqual(["service-discards (fixable)"]);
    expect((await shop.owner("PUT", "/v1/store/live", { live: true })).status).toBe(409);

    expect(await fix(shop, "service-discards")).toEqual([]);
    await shop.owner.ok("PUT", "/v1/store/live", { live: true });
    await shop.regulars([phone(0), phone(1)]);
    world.twilio.reply(phone(0), "please stop texting me");
    await world.jumpTo("2026-05-07 10:00");
    expect([world.twilio.sent.map(({ to }) => to), world.twilio.autoReplies]).toEqual([[phone(1)], []]);
  },
);

test("a live store whose service starts to discard replies is paused before it sends", async () => {
  const shop = await world.openShop();
  await shop.goLive({ from: SERVICE });
  await shop.regulars([phone(0)]);
  world.twilio.services[SERVICE].defersToNumber = false;
  await world.jumpTo("2026-05-07 10:00");
  expect([(await shop.owner.ok("GET", "/v1/store")).pausedReason, world.twilio.calls]).toEqual([
    expect.stringContaining("discards replies"),
    0,
  ]);
});

test("a new number's sample reply is found and switched off, and the owner's own URL is left alone", async () => {
  const [number] = Object.values(Object.assign(world.twilio, { services: {} }).numbers);
  number.smsUrl = SAMPLE_URL;
  const shop = await shopWith();
  world.twilio.reply(phone(0), "Are you open?");
  expect([await blockers(shop), await fix(shop, "sample-reply")]).toEqual([["sample-reply (fixable)"], []]);
  world.twilio.reply(phone(1), "Are you open?");
  expect(world.twilio.autoReplies.map(({ to }) => to)).toEqual([phone(0)]);

  number.smsUrl = "https://example.com/own";
  expect([await fix(shop, "sample-reply"), number.smsUrl]).toEqual([[], "https://example.com/own"]);
});

test.each([
  [{ senders: [] }, ["service-empty"]],
  [{ senders: ["CornerCafe"] }, ["service-empty"]],
  [{ isRegistered: false }, ["service-unregistered"]],
  [{ isRegistered: false, senders: ["+18885550100"] }, []],
  [{ isRegistered: false, senders: ["55501"] }, []],
])("a US service with %j has the blockers %j", async (service, expected) => {
  Object.assign(world.twilio.services[SERVICE], service);
  expect(await blockers(await shopWith({ from: SERVICE }))).toEqual(expected);
});

test.each([
  ["SG", "Asia/Singapore", "+6581234567", ["no-way-out"]],
  ["KR", "Asia/Seoul", "+821012345678", ["no-way-out"]],
  ["GB", "Europe/London", "+447700900001", []],
  ["FR", "Europe/Paris", "+33639980001", ["french-mobile"]],
  ["FR", "Europe/Paris", "+33939980001", []],
  ["HK", "Asia/Hong_Kong", "#CornerCafe", ["no-way-out"]],
])("a shop in %s (%s) that sends from %s has the blockers %j", async (country, zone, from, expected) => {
  world.twilio.numbers[from] = {};
  expect(await blockers(await shopWith({ from }, { country, zone }))).toEqual(expected);
});

test("an API key passes the doctor and sends, and a wrong secret does not", async () => {
  expect(await blockers(await shopWith({ ...API_KEY, authToken: "wrong" }))).toEqual(["twilio-refused"]);
  const shop = await world.openShop();
  await shop.goLive(API_KEY);
  await shop.regulars([phone(0)]);
  await world.jumpTo("2026-05-07 10:00");
  expect(world.twilio.sent.map(({ to }) => to)).toEqual([phone(0)]);
});
