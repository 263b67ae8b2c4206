import twilioSdk from "twilio";
import { describe, expect, test } from "vitest";
import { Trial } from "../../src/cli/commands/texts/try.js";
import { CHANNELS } from "../../src/messaging/channels/index.js";
import { lineUser } from "../support/fake-line.js";
import { ACCOUNT } from "../support/fake-twilio.js";
import { connectLine } from "../support/line-shop.js";
import { phone, useWorld } from "../support/world.js";

// What every channel must do. Each has a driver, which plays the provider, one regular and the owner.

const world = useWorld((url) => ({ PUBLIC_URL: url }));
const DUE = "2026-05-07 10:00";
const LAST_CHANCE = "2026-05-08 16:00";

async function driveSms(shop) {
  const { twilio } = world;
  const [regular, owner] = [phone(0), phone(9)];
  await shop.set({ ownerPhone: owner });
  await shop.goLive();
  const url = `${world.url}/twilio/${shop.id}/inbound`;
  let events = 0;
  const writes = (From, Body) => ({ MessageSid: `SM${events++}`, From, To: ACCOUNT.from, Body });
  return {
    regular,
    owner,
    writes,
    addRegular: () => shop.regulars([regular]),
    linkOwner: () => {},
    profile: () => shop.customer(regular),
    taken: () => twilio.sent,
    calls: () => twilio.calls,
    failOnce(fault) {
      const faults = [{ code: 20000 + (fault.status ?? 0), ...fault }];
      twilio.onCreate = () => faults.pop();
    },
    spoilCredentials: () => shop.owner.ok("PUT", "/v1/store/sender", { ...ACCOUNT, authToken: "revoked" }),
    optsOut: () => writes(regular, "STOP"),
    async deliver(form, secret = ACCOUNT.authToken) {
      const headers = { "x-twilio-signature": twilioSdk.getExpectedTwilioSignature(secret, url, form) };
      return (await fetch(url, { method: "POST", headers, body: new URLSearchParams(form) })).status;
    },
  };
}

async function driveLine(plainShop) {
  const { line } = world;
  const [regular, owner] = [1, 9].map(lineUser);
  const shop = await connectLine(world, plainShop);
  const { bot } = shop;
  await shop.owner.ok("PUT", "/v1/store/live", { live: true });
  return {
    regular,
    owner,
    writes: (from, body) => bot.writes(from, body),
    addRegular: async () => shop.comesOnFridays(await shop.join(regular)),
    async linkOwner() {
      const { ownerCode } = (await shop.owner.ok("GET", "/v1/store/line")).account;
      await shop.hears(bot.follows(owner), bot.writes(owner, ownerCode));
    },
    profile: () => shop.member(regular),
    taken: () => [...line.sent, ...line.lost].filter(({ way }) => way === "push"),
    calls: () => line.calls,
    failOnce(fault) {
      const faults = [fault];
      line.onPush = () => faults.pop();
    },
    spoilCredentials: () => Object.assign(bot, { channelAccessToken: "reissued" }),
    optsOut: () => bot.blocks(regular),
    deliver: (event, secret) => bot.deliver([event], { secret }),
  };
}

const DRIVERS = { sms: driveSms, line: driveLine };

describe.each(CHANNELS.map(({ name, provider }) => ({ name, provider })))("$name", ({ name, provider }) => {
  async function open({ withRegular = true } = {}) {
    const shop = await world.openShop({ settings: { campaigns: { overdue: { on: false } } } });
    const driver = await DRIVERS[name](shop);
    await (withRegular ? driver.addRegular() : driver.linkOwner());
    await world.jumpTo("2026-05-02 11:00");
    return { shop, ...driver, reached: () => driver.taken().map(({ to }) => to) };
  }

  const statuses = async (shop) =>
    (await shop.outbox()).filter(({ kind }) => kind === "return").map(({ status }) => status);

  async function expectCharged(shop, units) {
    const { segmentsThisMonth } = await shop.owner.ok("GET", "/v1/store");
    const { account } = await shop.owner.ok("GET", "/v1/store/line");
    const charged = { sms: segmentsThisMonth, line: account?.messagesThisMonth ?? 0 };
    expect(charged).toEqual({ sms: 0, line: 0, [name]: units });
  }

  test("a campaign goes once, and is charged to this channel's budget", async () => {
    const { shop, regular, reached } = await open();
    await world.jumpTo(DUE);
    expect(reached()).toEqual([regular]);
    await world.jumpTo(LAST_CHANCE);
    expect(reached()).toEqual([regular]);
    await expectCharged(shop, 1);
  });

  test("a refusal for rate is not charged, and is tried again later", async () => {
    const { shop, regular, reached, failOnce, calls } = await open();
    failOnce({ status: 429 });
    await world.jumpTo(DUE);
    await world.runTo("2026-05-07 10:10");
    expect([calls(), reached(), await statuses(shop)]).toEqual([1, [], ["unsent"]]);
    await expectCharged(shop, 0);
    await world.runTo("2026-05-07 10:30");
    expect([calls(), reached()]).toEqual([2, [regular]]);
    await expectCharged(shop, 1);
  });

  test.each([{ status: 500 }, { hangUp: true }])("a call that is taken despite %j arrives once", async (fault) => {
    const { shop, regular, reached, failOnce } = await open();
    failOnce({ ...fault, accept: true });
    await world.jumpTo(DUE);
    expect(await statuses(shop)).toEqual(["unknown"]);
    await world.runTo("2026-05-07 10:20");
    await world.jumpTo(LAST_CHANCE);
    expect([reached(), await statuses(shop)]).toEqual([[regular], [expect.stringMatching(/accepted|delivered/)]]);
    await expectCharged(shop, 1);
  });

  test("bad credentials pause the store", async () => {
    const { shop, reached, spoilCredentials } = await open();
    await spoilCredentials();
    await world.jumpTo(DUE);
    expect((await shop.owner.ok("GET", "/v1/store")).pausedReason).toMatch(new RegExp(`${provider}.*token`));
    expect(reached()).toEqual([]);
    await expectCharged(shop, 0);
  });

  test("an opt-out by the channel's own way stops texts", async () => {
    const { deliver, optsOut, profile, calls } = await open();
    expect(await deliver(optsOut())).toBe(200);
    await world.jumpTo(DUE);
    expect([(await profile()).consent, calls()]).toEqual(["withdrawn", 0]);
  });

  test("a webhook with a wrong signature does nothing", async () => {
    const { shop, regular, deliver, optsOut, writes, profile } = await open();
    for (const event of [writes(regular, "Hello"), optsOut()]) expect(await deliver(event, "another")).toBe(403);
    expect([(await profile()).consent, await shop.owner.ok("GET", "/v1/replies")]).toEqual(["given", []]);
  });

  test("an event that comes twice counts once", async () => {
    const { shop, regular, deliver, optsOut, writes, profile } = await open();
    const comesTwice = async (event) => {
      expect(await deliver(event)).toBe(200);
      world.clock.set(world.clock.now() + 1000);
      expect(await deliver(event)).toBe(200);
    };
    await comesTwice(writes(regular, "Are you open?"));
    expect(await shop.owner.ok("GET", "/v1/replies")).toMatchObject([{ body: "Are you open?" }]);
    await comesTwice(optsOut());
    expect((await profile()).consentLedger.map(({ action }) => action)).toEqual(["withdrawn", "granted"]);
  });

  test("the doctor passes when all is right", async () => {
    const { shop } = await open({ withRegular: false });
    const checks = await shop.owner.ok("GET", "/v1/store/doctor");
    expect(checks).toContainEqual(expect.objectContaining({ channel: name, id: "credentials", status: "ok" }));
    expect(checks.filter(({ status }) => status === "blocks")).toEqual([]);
  });

  test("the owner's test goes, even at night", async () => {
    const { shop, owner, taken } = await open({ withRegular: false });
    await world.jumpTo("2026-05-02 23:00");
    const message = await shop.owner.ok("POST", `/v1/store/test-text?channel=${name}`);
    expect(message).toMatchObject({ status: "accepted", provider });
    expect(taken()).toMatchObject([{ to: owner, body: expect.stringContaining("test") }]);
  });

  test("a trial follows the owner's test through to their reply", async () => {
    const { shop, owner, deliver, writes } = await open({ withRegular: false });
    const call = async (method, path) => {
      const answer = await shop.owner.ok(method, path);
      if (path.startsWith("/v1/store/test-text?")) await deliver(writes(owner, "Got it"));
      return answer;
    };
    expect(await new Trial({ call }, name, 0).run(() => {})).toMatchObject([
      { name: "account", result: "ok" },
      { name: "send", result: "ok" },
      { name: "status", result: { sms: "ok", line: "skipped" }[name] },
      { name: "reply", result: "ok", detail: "Your reply came: Got it" },
    ]);
  });
});
