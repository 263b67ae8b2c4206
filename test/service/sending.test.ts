import { expect, test } from "vitest";
import { sendDue } from "../../src/campaigns/send-due.js";
import { pauseTexts } from "../../src/messaging/pause.js";
import { FRIDAYS, local, phone, useWorld, wallClock } from "../support/world.js";

const world = useWorld();

const DUE = "2026-05-07 10:00";
const sentTo = () => world.twilio.sent.map(({ to }) => to);
const sentAt = () => world.twilio.sent.map(({ at }) => wallClock(at));
const phones = (count) => Array.from({ length: count }, (_, index) => phone(index));

async function liveShop(count, { settings, ...sender } = {}) {
  const shop = await world.openShop({ settings });
  await shop.goLive(sender);
  await shop.regulars(phones(count));
  return shop;
}

/** Holds the texts where they were planned, since the next refit would move them. */
async function skipTo(time) {
  await world.app.db.store.updateMany({ data: { dailyDueAt: new Date(local(time) + 86_400_000) } });
  world.clock.set(local(time));
}

test("four are due, two go, the store is paused, and the other two go once on resuming", async () => {
  const shop = await liveShop(4);
  world.twilio.onCreate = async () =>
    void (world.twilio.calls === 2 && (await pauseTexts(world.app, shop.id, "Paused.")));
  await world.runTo("2026-05-07 12:00");
  expect(sentTo()).toEqual(phones(2));
  await shop.owner.ok("PUT", "/v1/store/paused", { paused: false });
  await world.runTo("2026-05-08 17:00");
  expect(sentTo()).toEqual(phones(4));
});

test("planned, then STOP before it is due: not sent, though no webhook told us", async () => {
  const shop = await liveShop(2);
  await world.runTo("2026-05-07 09:30");
  world.twilio.reply(phone(0), "STOP");
  await world.runTo("2026-05-08 17:00");
  expect(sentTo()).toEqual([phone(1)]);
  expect((await shop.customer(phone(0))).texting.whyNot[0]).toEqual({
    campaign: "return",
    code: "opted-out",
    reason: "They opted out.",
  });
});

test("nothing goes while replies cannot be read", async () => {
  await liveShop(1);
  world.twilio.onRead = () => ({ status: 503 });
  await world.runTo("2026-05-07 10:30");
  world.twilio.onRead = () => {};
  await world.runTo("2026-05-07 10:31");
  expect(sentAt()).toEqual(["2026-05-07 10:31"]);
});

test("a visit before the text is due cancels it, and another is planned", async () => {
  const shop = await liveShop(1);
  await world.runTo("2026-05-07 09:00");
  expect(await shop.owner.ok("GET", "/v1/messages/planned")).toMatchObject([
    { campaign: "return", at: "2026-05-07T10:00:00-04:00" },
  ]);
  await shop.visit(phone(0));
  await world.runTo("2026-05-09 17:00");
  expect(sentAt()).toEqual([]);
  expect(await shop.owner.ok("GET", "/v1/messages/planned")).toMatchObject([
    { campaign: "return", at: expect.stringMatching(/^2026-05-1[1-5]T10/) },
  ]);
});

test("after three days of downtime there is no burst at night, and the missed texts give way to later ones", async () => {
  const shop = await liveShop(3);
  await world.runTo("2026-05-07 09:00");
  await world.jumpTo("2026-05-10 02:00");
  expect(sentAt()).toEqual([]);
  await world.runTo("2026-05-16 17:00");
  expect((await shop.outbox()).filter(({ status }) => status === "delivered")).toMatchObject(
    Array(3).fill({ kind: "overdue", at: expect.stringMatching(/^2026-05-1[1-6]T10:00/) }),
  );
});

test("a text whose moment passed while the store was paused is dropped, with the reason", async () => {
  const shop = await liveShop(1, { settings: { campaigns: { overdue: { on: false } } } });
  await shop.owner.ok("PUT", "/v1/store/paused", { paused: true });
  await skipTo("2026-06-20 10:00");
  await shop.owner.ok("PUT", "/v1/store/paused", { paused: false });
  await sendDue(world.app, shop.id);
  expect(await shop.outbox()).toMatchObject([
    { status: "dropped", reason: "On no permitted day is a visit likely enough." },
  ]);
  expect(sentAt()).toEqual([]);
});

test("a text that is hours late goes at the next opening, valid only until that closes", async () => {
  await liveShop(1);
  await world.runTo("2026-05-07 09:00");
  await world.jumpTo("2026-05-07 23:00");
  await world.jumpTo("2026-05-08 16:30");
  expect(world.twilio.sent.map(({ at, validity }) => [wallClock(at), validity])).toEqual([["2026-05-08 16:30", 1800]]);
});

test("two workers and one segment of budget send one text, to the best customer", async () => {
  const shop = await liveShop(3, { monthlyBudget: 1 });
  await shop.regulars([phone(9)], FRIDAYS, { amount: 5000 });
  await skipTo(DUE);
  await Promise.all([sendDue(world.app, shop.id), sendDue(world.app, shop.id)]);
  await world.runTo("2026-05-07 17:00");
  expect(sentTo()).toEqual([phone(9)]);
  const others = (await shop.outbox()).filter(({ status }) => status === "dropped");
  expect(others.map(({ reason }) => reason)).toEqual(Array(3).fill("This month's budget is used up."));
  expect((await shop.owner.ok("GET", "/v1/store")).segmentsThisMonth).toBe(1);
});

test("a short budget is kept for a better customer later in the month", async () => {
  const shop = await world.openShop();
  await shop.goLive({ monthlyBudget: 1 });
  await shop.regulars([phone(0)], FRIDAYS, { amount: 300 });
  await shop.regulars(
    [phone(1)],
    FRIDAYS.filter((_, week) => week % 2 === 1),
    { amount: 9000 },
  );
  await world.runTo("2026-05-16 17:00");
  expect(sentTo()).toEqual([phone(1)]);
  expect((await shop.outbox())[0]).toMatchObject({
    status: "dropped",
    reason: expect.stringContaining("better candidates"),
  });
});

test("the sender's rate holds across the stores that share it", async () => {
  await liveShop(3, { segmentsPerMinute: 2 });
  await liveShop(2, { segmentsPerMinute: 2 });
  await world.runTo("2026-05-07 10:05");
  expect(sentAt().map((time) => time.slice(11))).toEqual(["10:00", "10:00", "10:01", "10:01", "10:02"]);
});

test("a regular who comes every week is texted at most once in fourteen days", async () => {
  const shop = await liveShop(1);
  for (const friday of ["05-08", "05-15", "05-22", "05-29", "06-05"]) {
    await world.runTo(`2026-${friday} 18:00`);
    await shop.visit(phone(0));
  }
  expect(sentAt()).toEqual([DUE, "2026-05-21 10:00", "2026-06-04 10:00"]);
});

test("the holdout's texts are recorded and use up the cap, but are neither sent nor paid for", async () => {
  const shop = await liveShop(40, { settings: { holdoutPercent: 50 }, segmentsPerMinute: 6000 });
  await world.runTo("2026-05-16 17:00");
  const outbox = await shop.outbox();
  const heldOut = outbox.filter(({ status }) => status === "held_out");
  expect(new Set(outbox.map(({ customerId }) => customerId)).size).toBe(40);
  expect(outbox).toHaveLength(40);
  expect(Math.abs(heldOut.length - 20)).toBeLessThan(15);
  expect(world.twilio.sent).toHaveLength(40 - heldOut.length);
  expect((await shop.owner.ok("GET", "/v1/store")).segmentsThisMonth).toBe(40 - heldOut.length);
  expect((await shop.owner.ok("GET", `/v1/customers/${heldOut[0].customerId}`)).texting.heldOut).toBe(true);
});

test("a preview is never sent later, and does not hold back the first real text", async () => {
  const shop = await world.openShop();
  await shop.regulars([phone(0)]);
  await world.runTo("2026-05-07 11:00");
  await shop.goLive();
  await world.runTo("2026-05-08 17:00");
  expect((await shop.outbox()).map(({ status }) => status)).toEqual(["preview", "delivered"]);
  expect(sentAt()).toEqual(["2026-05-07 11:00"]);
});

test("a number from another zone waits for the hours there", async () => {
  const shop = await world.openShop();
  await shop.goLive();
  await shop.regulars(["+14155550101"]);
  await world.runTo("2026-05-08 17:00");
  expect(sentAt()).toEqual(["2026-05-07 13:00"]);
});

test("the test text does not go to an owner who has opted out, and goes during a pause once they text START", async () => {
  const shop = await world.openShop({ settings: { ownerPhone: phone(9) } });
  await shop.goLive();
  world.twilio.reply(phone(9), "STOP");
  await world.jumpTo("2026-05-01 18:35");
  expect((await shop.owner("POST", "/v1/store/test-text")).body).toMatchObject({
    status: 409,
    code: "owner-opted-out",
  });
  expect([world.twilio.calls, await shop.outbox()]).toEqual([0, []]);

  world.twilio.reply(phone(9), "START");
  await world.jumpTo("2026-05-01 18:40");
  await shop.owner.ok("PUT", "/v1/store/paused", { paused: true });
  expect(await shop.owner.ok("POST", "/v1/store/test-text")).toMatchObject({ kind: "test", status: "accepted" });
  expect(world.twilio.sent.map(({ to }) => to)).toEqual([phone(9)]);
});
