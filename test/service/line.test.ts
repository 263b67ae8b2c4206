import { describe, expect, test } from "vitest";
import { backUp, restore } from "../support/backups.js";
import { lineAccount, lineUser } from "../support/fake-line.js";
import { ACCOUNT } from "../support/fake-twilio.js";
import { connectLine } from "../support/line-shop.js";
import { phone, useWorld } from "../support/world.js";

const world = useWorld((url) => ({ PUBLIC_URL: url }));
const [A, B] = [1, 2].map(lineUser);
const THURSDAY = "2026-05-07 10:00";

async function open({ live = true, sms = false, settings = {} } = {}) {
  const shop = await connectLine(
    world,
    await world.openShop({ settings: { campaigns: { overdue: { on: false } }, ...settings } }),
  );
  if (sms) await shop.goLive();
  else if (live) await shop.owner.ok("PUT", "/v1/store/live", { live });
  return shop;
}

const pushed = () => world.line.sent.filter(({ way }) => way === "push");
const promotions = async (shop) => (await shop.outbox()).filter(({ kind }) => kind === "return");
const doctor = async (shop) =>
  (await shop.owner.ok("GET", "/v1/store/doctor")).filter(({ channel }) => channel === "line");
const blockers = async (shop) =>
  (await doctor(shop)).filter(({ status }) => status === "blocks").map(({ code }) => code);

/** A regular who has agreed to both channels. */
async function onBoth(shop, user, number) {
  await shop.regulars([number]);
  const { id: otherId } = await shop.join(user);
  const { id } = await shop.customer(number);
  await shop.owner.ok("POST", `/v1/customers/${id}/merge`, { otherId });
  await world.stepper.drain();
  return id;
}

describe("setting up", () => {
  test("a wrong token is refused, and so is an account that another store has", async () => {
    await open();
    const other = await world.openShop();
    const put = async (account) => (await other.owner("PUT", "/v1/store/line", account)).body.code;
    expect(await put({ ...lineAccount(), channelAccessToken: "wrong" })).toBe("token-refused");
    expect(await put(lineAccount())).toBe("account-taken");
    expect(await other.owner.ok("GET", "/v1/store/line")).toEqual({ account: null });
  });

  test("the doctor finds each fault of the webhook, and mends its address", async () => {
    const shop = await open({ live: false });
    shop.bot.webhook = null;
    expect(await blockers(shop)).toEqual(["line-webhook-elsewhere"]);
    expect((await shop.owner("PUT", "/v1/store/live", { live: true })).status).toBe(409);
    await shop.owner.ok("POST", "/v1/store/doctor/fix", { channel: "line", code: "line-webhook-elsewhere" });
    expect(await blockers(shop)).toEqual([]);
    shop.bot.isWebhookOn = false;
    expect(await blockers(shop)).toEqual(["line-webhook-off"]);
    shop.bot.isWebhookOn = true;
    await shop.owner.ok("PUT", "/v1/store/line", { ...lineAccount(), channelSecret: "mistyped" });
    expect(await blockers(shop)).toEqual(["line-wrong-secret"]);
    shop.bot.channelAccessToken = "reissued";
    expect(await blockers(shop)).toEqual(["line-refused"]);
  });

  test("the quota is shown, and the secrets are not, nor stored in the clear", async () => {
    const shop = await open();
    shop.bot.used = 185;
    const view = await shop.owner.ok("GET", "/v1/store/line");
    expect(view.account).toMatchObject({ quota: { used: 185, limit: 200 }, monthlyBudget: 200, messagesThisMonth: 0 });
    expect(await doctor(shop)).toContainEqual(expect.objectContaining({ code: "line-quota-short", subject: "15" }));
    const everything = JSON.stringify([view, await world.app.db.chatAccount.findMany(), world.logged]);
    for (const secret of Object.values(lineAccount())) expect(everything).not.toContain(secret);
  });

  test("the test goes to whoever sent the owner's code, which works once", async () => {
    const shop = await open({ live: false });
    const sendTest = () => shop.owner("POST", "/v1/store/test-text?channel=line");
    expect((await sendTest()).body.code).toBe("owner-unlinked");
    const { ownerCode } = (await shop.owner.ok("GET", "/v1/store/line")).account;
    await shop.hears(shop.bot.follows(A), shop.bot.writes(A, ` ${ownerCode.toLowerCase()}`));
    await shop.hears(shop.bot.follows(B), shop.bot.writes(B, ownerCode));
    await sendTest();
    expect(world.line.sent).toMatchObject([{ to: A }]);
  });

  test("a delivery for another account, or from a group, does nothing", async () => {
    const { bot } = await open();
    expect(await bot.deliver([bot.follows(A)], { destination: lineUser(9) })).toBe(403);
    const inGroup = { ...bot.writes(A, "hello"), source: { type: "group", groupId: "C1", userId: A } };
    expect(await bot.deliver([inGroup, bot.event(A, "beacon", { beacon: { hwid: "1", type: "enter" } })])).toBe(200);
    expect(await world.app.db.customer.count()).toBe(0);
  });
});

describe("a friend", () => {
  test("becomes a member with a code, is asked at once and free of charge, and agrees with one tap", async () => {
    const shop = await open();
    await shop.hears(shop.bot.follows(A, "Friend\nOne"));
    const member = await shop.member(A);
    expect(member).toMatchObject({
      name: "Friend One",
      phone: null,
      consent: "none",
      code: expect.stringMatching(/^M\d{6}$/),
    });
    const [invitation] = world.line.sent;
    expect(invitation).toMatchObject({
      way: "reply",
      button: { label: "Yes, I agree" },
      body: expect.stringContaining(member.code),
    });
    world.clock.set(world.clock.now() + 1000);
    await shop.set({ capDays: 3 });
    await shop.hears(shop.bot.taps(A));
    expect(await shop.member(A)).toMatchObject({
      consent: "given",
      capDays: 14,
      consentLedger: [{ action: "granted", source: "chat", wording: invitation.body }],
    });
    expect(world.line.sent.map(({ way }) => way)).toEqual(["reply", "reply"]);
    expect((await shop.owner.ok("GET", "/v1/store/line")).account.messagesThisMonth).toBe(0);
  });

  test("who has not agreed gets no campaign, and one who has gets it with no Twilio account", async () => {
    const shop = await open();
    await shop.hears(shop.bot.follows(B));
    await shop.comesOnFridays(await shop.member(B));
    await shop.comesOnFridays(await shop.join(A));
    await shop.regulars([phone(0)]);
    await world.runTo("2026-05-08 12:00");
    expect(pushed()).toMatchObject([{ to: A, body: expect.not.stringContaining("STOP") }]);
    expect((await shop.customer(phone(0))).texting.whyNot[0].code).toBe("no-sender");
  });

  test("who added the shop during previews is asked once it is live, within the hours", async () => {
    const shop = await open({ live: false });
    await shop.hears(shop.bot.follows(A));
    await shop.owner.ok("PUT", "/v1/store/live", { live: true });
    await world.stepper.drain();
    expect(world.line.sent).toEqual([]);
    await world.runTo("2026-05-02 10:05");
    expect(world.line.sent).toMatchObject([{ to: A, way: "push", button: expect.anything() }]);
  });

  test("whose event comes too late to answer is asked by a push instead", async () => {
    const shop = await open();
    const follow = shop.bot.follows(A);
    await world.jumpTo("2026-05-02 11:00");
    await shop.hears(follow);
    await world.runTo("2026-05-02 12:00");
    expect(world.line.sent).toMatchObject([{ to: A, way: "push" }]);
    expect((await shop.owner.ok("GET", "/v1/store/line")).account.messagesThisMonth).toBe(1);
  });

  test("from before the shop was connected is asked once, when they first write", async () => {
    const shop = await open();
    shop.bot.follows(A);
    await shop.hears(shop.bot.writes(A, "Are you open?"));
    await world.jumpTo("2026-05-04 11:00");
    await shop.hears(shop.bot.writes(A, "And today?"));
    expect(world.line.sent).toHaveLength(1);
    const { id } = await shop.member(A);
    expect((await shop.owner.ok("GET", "/v1/replies")).map(({ customerId }) => customerId)).toEqual([id, id]);
  });

  test("who writes STOP is out, and back in by START", async () => {
    const shop = await open();
    await shop.join(A);
    await world.jumpTo("2026-05-02 11:00");
    await shop.hears(shop.bot.writes(A, "STOP"));
    expect((await shop.member(A)).consent).toBe("withdrawn");
    await world.jumpTo("2026-05-02 11:05");
    await shop.hears(shop.bot.writes(A, "START"));
    await shop.hears(shop.bot.writes(A, "HELP"));
    expect((await shop.member(A)).consent).toBe("given");
    expect((await shop.outbox()).map(({ kind }) => kind).sort()).toEqual([
      "confirmation",
      "confirmation",
      "help",
      "invitation",
    ]);
  });

  test("who is erased stays gone when an old event comes again", async () => {
    const shop = await open();
    const follow = shop.bot.follows(A);
    await shop.hears(follow, shop.bot.writes(A, "Hello"));
    await world.jumpTo("2026-05-02 11:00");
    await shop.owner.ok("DELETE", `/v1/customers/${(await shop.member(A)).id}`);
    await shop.hears(follow);
    const { db } = world.app;
    expect(
      JSON.stringify([await db.customer.findMany(), await db.reply.findMany(), await db.message.findMany()]),
    ).not.toContain(A);
  });

  test("who blocked the shop after a backup is still out once it is restored", async () => {
    const shop = await open();
    await shop.join(A);
    const backup = await backUp(world);
    await world.jumpTo("2026-05-02 11:00");
    await shop.hears(shop.bot.blocks(A));
    await restore(world.app, backup);
    expect((await shop.member(A)).consent).toBe("withdrawn");
  });
});

const ordersOf = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item) => ordersOf(items.filter((other) => other !== item)).map((rest) => [item, ...rest]));

test.each([
  [["taps", "blocks"], "withdrawn"],
  [["taps", "blocks", "follows"], "withdrawn"],
  [["blocks", "follows", "taps"], "given"],
  [["taps", "taps", "blocks"], "withdrawn"],
])("%j ends as %s, in whatever order it arrives, and twice", async (acts, expected) => {
  const shop = await open();
  for (const [index, order] of ordersOf(acts.map((_, place) => place)).entries()) {
    const user = lineUser(index + 1);
    await shop.hears(shop.bot.follows(user));
    const events = acts.map((act) => {
      world.clock.set(world.clock.now() + 1000);
      return shop.bot[act](user);
    });
    for (const pass of ["first", "second"]) {
      for (const place of order) await shop.bot.deliver([events[place]]);
      expect((await shop.member(user)).consent, `${order} the ${pass} time`).toBe(expected);
    }
  }
});

describe("with both channels", () => {
  test("a campaign goes by LINE to whoever agreed to it, else by SMS, each at its own cost", async () => {
    const shop = await open({ sms: true, settings: { segmentCost: 8 } });
    await shop.owner.ok("PATCH", "/v1/store/line", { messageCost: 3 });
    await onBoth(shop, A, phone(0));
    await shop.regulars([phone(1)]);
    expect(await shop.owner.ok("POST", "/v1/campaigns/return/preview", {})).toMatchObject({ texts: 2, smsCost: 11 });
    await world.runTo("2026-05-08 12:00");
    expect([pushed().map(({ to }) => to), world.twilio.sent.map(({ to }) => to)]).toEqual([[A], [phone(1)]]);
    expect((await shop.owner.ok("GET", "/v1/store")).segmentsThisMonth).toBe(1);
    expect((await shop.owner.ok("GET", "/v1/store/line")).account.messagesThisMonth).toBe(1);
  });

  test("a block stops the SMS too, and a texted STOP stops LINE", async () => {
    const shop = await open({ sms: true });
    await onBoth(shop, A, phone(0));
    await onBoth(shop, B, phone(1));
    await world.jumpTo("2026-05-02 11:00");
    await shop.hears(shop.bot.blocks(A));
    world.twilio.reply(phone(1), "STOP");
    await world.runTo("2026-05-08 12:00");
    expect([pushed(), world.line.lost, world.twilio.sent]).toEqual([[], [], []]);
  });

  test("a spent LINE budget sends nothing by SMS in its place, and holds no SMS back", async () => {
    const shop = await open({ sms: true });
    await shop.owner.ok("PATCH", "/v1/store/line", { monthlyBudget: 0 });
    await onBoth(shop, A, phone(0));
    await shop.regulars([phone(1)]);
    await world.runTo("2026-05-07 12:00");
    expect([pushed(), world.twilio.sent.map(({ to }) => to)]).toEqual([[], [phone(1)]]);
  });

  test("once LINE is disconnected, texts go by SMS, and not a second time", async () => {
    const shop = await open({ sms: true });
    await onBoth(shop, A, phone(0));
    await world.runTo("2026-05-07 10:30");
    await onBoth(shop, B, phone(1));
    await shop.owner.ok("DELETE", "/v1/store/line");
    await world.runTo("2026-05-08 12:00");
    expect(world.twilio.sent.map(({ to }) => to)).not.toContain(phone(0));
    expect((await shop.customer(phone(1))).consent).toBe("given");
    expect(world.twilio.sent.length + pushed().length).toBe(2);
  });

  test("a sender that is added to a live LINE shop sends nothing until it has a budget", async () => {
    const shop = await open();
    await shop.owner.ok("PUT", "/v1/store/sender", ACCOUNT);
    await shop.regulars([phone(0)]);
    await world.runTo("2026-05-07 12:00");
    expect(await promotions(shop)).toMatchObject([{ status: "dropped", reasonCode: "over-budget" }]);
  });
});

describe("a push in doubt", () => {
  async function failsOnce(fault) {
    const shop = await open();
    await shop.comesOnFridays(await shop.join(A));
    const faults = [fault];
    world.line.onPush = () => faults.pop();
    await world.runTo(THURSDAY);
    expect(await promotions(shop)).toMatchObject([{ status: "unknown" }]);
    return shop;
  }

  test.each([{ status: 500 }, { hangUp: true }])("that was lost to %j is tried again, and arrives", async (fault) => {
    const shop = await failsOnce(fault);
    await world.runTo("2026-05-08 16:00");
    expect([pushed().length, world.line.calls]).toEqual([1, 2]);
    expect(await promotions(shop)).toMatchObject([{ status: "accepted" }]);
  });

  test.each([
    ["an opt-out", (shop) => shop.hears(shop.bot.writes(A, "STOP"))],
    ["a pause", (shop) => shop.owner.ok("PUT", "/v1/store/paused", { paused: true })],
    ["the hours", () => world.jumpTo("2026-05-07 21:00")],
  ])("is not tried again after %s", async (_, intervene) => {
    await intervene(await failsOnce({ status: 500 }));
    await world.runTo("2026-05-08 16:00");
    expect(world.line.calls).toBe(1);
  });

  test("is not planned afresh when its retry is refused", async () => {
    const shop = await failsOnce({ hangUp: true, accept: true });
    shop.bot.channelAccessToken = "reissued";
    await world.runTo("2026-05-07 12:00");
    shop.bot.channelAccessToken = lineAccount().channelAccessToken;
    await world.runTo("2026-05-08 16:00");
    expect(pushed()).toHaveLength(1);
    expect(await promotions(shop)).toMatchObject([{ status: "unknown" }]);
  });
});

test("a used-up plan pauses the texts, and says so", async () => {
  const shop = await open();
  await shop.comesOnFridays(await shop.join(A));
  shop.bot.used = 200;
  await world.runTo("2026-05-07 12:00");
  expect((await shop.owner.ok("GET", "/v1/store")).pausedReason).toContain("LINE plan");
});
