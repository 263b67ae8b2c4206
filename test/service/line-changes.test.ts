import { expect, test } from "vitest";
import { backUp, restore } from "../support/backups.js";
import { FRIDAYS } from "../support/calendar.js";
import { lineAccount, lineUser } from "../support/fake-line.js";
import { connectLine } from "../support/line-shop.js";
import { openShopWithFiles } from "../support/uploads.js";
import { phone, useWorld } from "../support/world.js";

const world = useWorld((url) => ({ PUBLIC_URL: url }));
const [A, B] = [1, 2].map(lineUser);

async function open({ live = true, sms = false, settings = {} } = {}) {
  const shop = await connectLine(
    world,
    await openShopWithFiles(world, { settings: { campaigns: { overdue: { on: false } }, ...settings } }),
  );
  if (sms) await shop.goLive();
  else if (live) await shop.owner.ok("PUT", "/v1/store/live", { live });
  return shop;
}
const tick = (ms = 1000) => world.clock.set(world.clock.now() + ms);
const pushed = () => world.line.sent.filter(({ way }) => way === "push");
const invitations = () => world.line.sent.filter(({ button }) => button);
const pause = (shop, paused) => shop.owner.ok("PUT", "/v1/store/paused", { paused });
async function merge(shop, id, otherId) {
  await shop.owner.ok("POST", `/v1/customers/${id}/merge`, { otherId });
  await world.stepper.drain();
}
async function switchAccount(shop) {
  const bot = world.line.bot(1);
  bot.webhook = (await shop.owner.ok("PUT", "/v1/store/line", lineAccount(1))).account.webhookUrl;
  return bot;
}

test("a tap from before a block gives no consent, though they have added the shop again", async () => {
  const shop = await open();
  await shop.hears(shop.bot.follows(A));
  await shop.comesOnFridays(await shop.member(A));
  tick();
  const tap = shop.bot.taps(A);
  tick();
  await shop.hears(shop.bot.blocks(A));
  tick();
  await shop.hears(shop.bot.follows(A));
  await shop.hears(tap);
  await world.runTo("2026-05-08 12:00");
  expect([(await shop.member(A)).consent, pushed().map((m) => m.body)]).toEqual(["withdrawn", []]);
});

test("a wrong secret pauses a live shop, which could not hear a STOP", async () => {
  const shop = await open();
  await shop.comesOnFridays(await shop.join(A));
  await shop.owner.ok("PUT", "/v1/store/line", { ...lineAccount(), channelSecret: "mistyped" });
  await world.runTo("2026-05-08 12:00");
  expect([pushed(), (await shop.owner.ok("GET", "/v1/store")).pausedReason]).toEqual([
    [],
    expect.stringContaining("secret"),
  ]);
});

test("someone who adds the shop twice during a pause is invited once", async () => {
  const shop = await open();
  await pause(shop, true);
  await shop.hears(shop.bot.follows(A));
  await world.jumpTo("2026-05-02 11:00");
  await shop.hears(shop.bot.blocks(A));
  tick();
  await shop.hears(shop.bot.follows(A));
  await world.jumpTo("2026-05-02 12:00");
  await pause(shop, false);
  await world.runTo("2026-05-02 13:00");
  expect(invitations().length).toBe(1);
});

test("going live twice invites nobody twice", async () => {
  const shop = await open({ live: false });
  await shop.hears(shop.bot.follows(A));
  await world.jumpTo("2026-05-02 11:00");
  await shop.hears(shop.bot.blocks(A));
  tick();
  await shop.hears(shop.bot.follows(A));
  await shop.owner.ok("PUT", "/v1/store/live", { live: true });
  await world.runTo("2026-05-02 11:30");
  await shop.hears(shop.bot.taps(A));
  await shop.owner.ok("PUT", "/v1/store/live", { live: true });
  await world.runTo("2026-05-02 12:30");
  expect(invitations().length).toBe(1);
});

test("a waiting invitation outlasts a merge", async () => {
  const shop = await open({ live: false });
  await shop.visit(phone(0));
  await shop.hears(shop.bot.follows(A));
  await shop.owner.ok("PUT", "/v1/store/live", { live: true });
  await world.stepper.drain();
  await merge(shop, (await shop.customer(phone(0))).id, (await shop.member(A)).id);
  await world.runTo("2026-05-04 12:00");
  expect(invitations().length).toBe(1);
});

test("a merge after a change of account keeps the address that works", async () => {
  const shop = await open();
  const old = await shop.join(A);
  await shop.comesOnFridays(old);
  const bot = await switchAccount(shop);
  tick();
  await bot.deliver([bot.follows(A)]);
  await world.stepper.drain();
  tick();
  await bot.deliver([bot.taps(A)]);
  await world.stepper.drain();
  const fresh = await world.app.db.customer.findFirstOrThrow({ where: { id: { not: old.id } } });
  await merge(shop, old.id, fresh.id);
  await world.runTo("2026-05-08 12:00");
  expect([(await shop.owner.ok("GET", `/v1/customers/${old.id}`)).consent, pushed().length]).toEqual(["given", 1]);
});

test("a notice in doubt is not tried again through another account", async () => {
  const shop = await open({ live: false });
  await shop.hears(shop.bot.follows(A));
  await shop.owner.ok("PUT", "/v1/store/live", { live: true });
  const faults = [{ status: 500, accept: true }];
  world.line.onPush = () => faults.pop();
  await world.runTo("2026-05-02 10:00");
  const bot = await switchAccount(shop);
  bot.friends.set(A, "x");
  await world.runTo("2026-05-02 11:00");
  expect(invitations().length).toBe(1);
});

test("a member with no number can be opted out by their code", async () => {
  const shop = await open();
  const { code } = await shop.join(A);
  expect((await shop.tablet("POST", "/v1/consent/opt-out", { memberCode: code })).status).toBe(204);
  expect((await shop.member(A)).consent).toBe("withdrawn");
  expect((await shop.tablet("POST", "/v1/consent/opt-out", { memberCode: "M1" })).status).toBe(404);
});

test("a STOP that comes again does not undo a later rejoining", async () => {
  const shop = await open({ sms: true });
  await shop.regulars([phone(0)]);
  await merge(shop, (await shop.customer(phone(0))).id, (await shop.join(A)).id);
  tick();
  const stop = shop.bot.writes(A, "STOP");
  await shop.hears(stop);
  tick();
  await shop.tablet.ok("POST", "/v1/consent/rejoin", { phone: phone(0) });
  tick();
  await shop.hears(stop);
  expect((await shop.customer(phone(0))).consent).toBe("given");
});

test("a tap by someone whom a restore lost makes them a member again", async () => {
  const shop = await open();
  const backup = await backUp(world);
  tick();
  await shop.hears(shop.bot.follows(A));
  tick();
  await restore(world.app, backup);
  await pause(shop, false);
  tick();
  await shop.hears(shop.bot.taps(A));
  expect(await world.app.db.customer.count()).toBe(1);
});

test("texts do not resume after a restore has brought back an old secret", async () => {
  const shop = await open();
  await shop.comesOnFridays(await shop.join(A));
  const backup = await backUp(world);
  shop.bot.channelSecret = "reissued";
  await shop.owner.ok("PUT", "/v1/store/line", { ...lineAccount(), channelSecret: "reissued" });
  tick();
  await restore(world.app, backup);
  expect((await shop.owner("PUT", "/v1/store/paused", { paused: false })).body).toMatchObject({ code: "not-ready" });
});

test("a follow that comes again after a merge invites nobody twice", async () => {
  const shop = await open();
  await shop.visit(phone(0));
  const follow = shop.bot.follows(A);
  await shop.hears(follow);
  await merge(shop, (await shop.customer(phone(0))).id, (await shop.member(A)).id);
  tick(120000);
  await shop.hears(follow);
  await world.runTo("2026-05-02 12:00");
  expect(invitations().length).toBe(1);
});

test("a STOP still holds at a merge, though they have added the shop again", async () => {
  const shop = await open({ sms: true });
  await shop.regulars([phone(0)]);
  await shop.join(A);
  tick();
  await shop.hears(shop.bot.writes(A, "STOP"));
  tick();
  await shop.hears(shop.bot.blocks(A));
  tick();
  await shop.hears(shop.bot.follows(A));
  await merge(shop, (await shop.customer(phone(0))).id, (await shop.member(A)).id);
  await world.runTo("2026-05-08 12:00");
  expect(world.twilio.sent.length).toBe(0);
});

test("friends from the previews take half of the budget at most, and the rest are invited when they write", async () => {
  const shop = await open({ live: false });
  await shop.owner.ok("PATCH", "/v1/store/line", { monthlyBudget: 4 });
  await shop.hears(...[1, 2, 3, 4, 5].map((n) => shop.bot.follows(lineUser(n))));
  await shop.owner.ok("PUT", "/v1/store/live", { live: true });
  await world.runTo("2026-05-02 10:05");
  expect(invitations()).toHaveLength(2);
  await shop.hears(...[1, 2, 3, 4, 5].map((n) => shop.bot.writes(lineUser(n), "Hello")));
  expect(
    invitations()
      .map(({ to }) => to)
      .sort(),
  ).toEqual([1, 2, 3, 4, 5].map(lineUser));
});

test("a STOP holds for a number that a file adds, with an old yes", async () => {
  const shop = await open({ sms: true });
  const { code } = await shop.join(A);
  await shop.comesOnFridays({ code });
  tick();
  await shop.hears(shop.bot.writes(A, "STOP"));
  tick();
  await shop.import(`date,member code,phone,ok\n2026-04-24,${code},${phone(0)},yes\n`, { consentColumn: "ok" });
  await world.runTo("2026-05-08 16:00");
  expect((await shop.member(A)).phone).toBe(phone(0));
  expect(world.twilio.sent.length).toBe(0);
});

test("undoing an import keeps a friend who was merged with one of its customers", async () => {
  const shop = await open({ live: false });
  const result = await shop.import(`date,phone\n2026-04-24,${phone(0)}\n`);
  await shop.hears(shop.bot.follows(A));
  await merge(shop, (await shop.customer(phone(0))).id, (await shop.member(A)).id);
  await shop.owner.ok("POST", `/v1/imports/${result.id}/undo`);
  await world.stepper.drain();
  expect(await world.app.db.customer.count({ where: { chat: { not: null } } })).toBe(1);
});

test("a confirmation on LINE calls for none by SMS", async () => {
  const shop = await open({ sms: true });
  await shop.import(`date,phone,ok\n${FRIDAYS.map((d) => `${d},${phone(0)},yes\n`).join("")}`, { consentColumn: "ok" });
  await merge(shop, (await shop.customer(phone(0))).id, (await shop.join(A)).id);
  await shop.owner.ok("DELETE", "/v1/store/line");
  await world.runTo("2026-05-08 16:00");
  expect((await shop.outbox()).filter((m) => m.kind === "confirmation" && m.channel === "sms").length).toBe(0);
});

test("a START from before a block gives no consent", async () => {
  const shop = await open();
  await shop.join(A);
  tick();
  await shop.hears(shop.bot.writes(A, "STOP"));
  tick();
  const start = shop.bot.writes(A, "START");
  tick();
  await shop.hears(shop.bot.blocks(A));
  tick();
  await shop.hears(shop.bot.follows(A));
  await shop.hears(start);
  expect((await shop.member(A)).consent).toBe("withdrawn");
});

test("a doubtful message holds both channels through a merge, and lapses into an opt-out", async () => {
  const shop = await open({ sms: true });
  await shop.regulars([phone(0)]);
  const { id } = await shop.join(A);
  await world.jumpTo("2026-05-05 11:00");
  await shop.hears(shop.bot.writes(A, "too many messages"));
  await merge(shop, (await shop.customer(phone(0))).id, id);
  await world.runTo("2026-05-11 12:00");
  expect([pushed().length, world.twilio.sent.length, (await shop.member(A)).consent]).toEqual([0, 0, "withdrawn"]);
});

test("the digest does not ask for the number of a member who can be reached", async () => {
  const shop = await open({ sms: true });
  await shop.regulars([phone(0)]);
  await merge(shop, (await shop.customer(phone(0))).id, (await shop.join(A)).id);
  await shop.comesOnFridays(await shop.join(B));
  await world.jumpTo("2026-05-05 11:00");
  await shop.hears(shop.bot.blocks(A));
  await world.runTo("2026-05-11 12:00");
  const digest = await shop.owner.ok("GET", "/v1/digests/current");
  expect(digest.atRisk).toHaveLength(2);
  expect(digest.atRisk.map(({ action }) => action)).not.toContain("add-phone");
});

test("a webhook that is switched off after going live pauses the texts within a day", async () => {
  const shop = await open();
  await shop.join(A);
  shop.bot.isWebhookOn = false;
  await world.runTo("2026-05-02 18:00");
  expect((await shop.owner.ok("GET", "/v1/store")).pausedReason).toContain("Use webhook");
});

test("someone who blocked the shop and adds it again is invited again, and can agree", async () => {
  const shop = await open();
  await shop.join(A);
  await world.jumpTo("2026-05-02 11:00");
  await shop.hears(shop.bot.blocks(A));
  tick();
  expect((await shop.join(A)).consent).toBe("given");
  expect(invitations()).toHaveLength(2);
});
