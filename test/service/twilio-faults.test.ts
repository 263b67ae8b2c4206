import { expect, onTestFinished, test } from "vitest";
import { qrCodeOf } from "../../src/http/qr-code.js";
import { ACCOUNT, SERVICE } from "../support/fake-twilio.js";
import { startMailServer } from "../support/mail-server.js";
import { phone, useWorld, wallClock } from "../support/world.js";

const world = useWorld();

async function liveShop(numbers = [phone(0)], sender = {}) {
  const shop = await world.openShop({ settings: { campaigns: { overdue: { on: false } } } });
  await shop.goLive(sender);
  await shop.regulars(numbers);
  return shop;
}

function failFirst(fault) {
  world.twilio.onCreate = () => (world.twilio.calls === 1 ? fault : undefined);
}

const statuses = async (shop) => (await shop.outbox()).map(({ status }) => status);
const used = async (shop) => (await shop.owner.ok("GET", "/v1/store")).segmentsThisMonth;

test.each([{ hangUp: true }, { status: 500, code: 20500 }])(
  "accepted but answered %j: unknown, settled by a look-up, never sent again",
  async (fault) => {
    const shop = await liveShop();
    failFirst({ ...fault, accept: true });
    await world.runTo("2026-05-07 10:00");
    expect(await statuses(shop)).toEqual(["unknown"]);
    world.twilio.sent[0].status = "delivered";
    await world.runTo("2026-05-08 17:00");
    expect([await statuses(shop), world.twilio.calls]).toEqual([["delivered"], 1]);
  },
);

test("a text that Twilio never lists stays unknown, and is not sent again", async () => {
  const shop = await liveShop();
  failFirst({ hangUp: true });
  await world.runTo("2026-05-16 17:00");
  expect([await statuses(shop), world.twilio.calls, await used(shop)]).toEqual([["unknown"], 1, 1]);
  expect((await world.app.db.message.findFirst()).dueAt).toBeNull();
});

test("a text that Twilio never delivers stays accepted, and is asked after for some days only", async () => {
  world.twilio.delivers = false;
  const shop = await liveShop();
  const nextLook = async () => (await world.app.db.message.findFirst()).dueAt;
  await world.runTo("2026-05-07 10:04");
  expect(wallClock((await nextLook()).getTime())).toBe("2026-05-07 10:08");
  await world.jumpTo("2026-05-10 10:01");
  expect([await statuses(shop), await nextLook(), world.twilio.calls]).toEqual([["accepted"], null, 1]);
});

test("a text refused as too many is tried again later, and paid for once", async () => {
  const shop = await liveShop();
  failFirst({ status: 429, code: 20429 });
  await world.runTo("2026-05-08 17:00");
  expect([await statuses(shop), await used(shop)]).toEqual([["unsent", "delivered"], 1]);
  expect(world.twilio.sent.map(({ at }) => wallClock(at))).toEqual(["2026-05-07 10:15"]);
});

test("a confirmation refused as too many goes back in the queue", async () => {
  const shop = await liveShop([]);
  failFirst({ status: 429 });
  await shop.visit(phone(0), { smsConsent: true });
  await world.runTo("2026-05-02 17:00");
  expect([await statuses(shop), world.twilio.sent.map(({ at }) => wallClock(at))]).toEqual([
    ["delivered"],
    ["2026-05-02 10:15"],
  ]);
});

test.each([
  [21610, "opted-out"],
  [21211, "unreachable"],
  [21614, "unreachable"],
  [21612, "already-texted"],
  [29999, "already-texted"],
])("error %i fails the text, and leaves the customer %s", async (code, reason) => {
  const shop = await liveShop([phone(0), phone(1)]);
  failFirst({ status: 400, code });
  await world.runTo("2026-05-08 17:00");
  expect((await statuses(shop)).sort()).toEqual(["delivered", "failed"]);
  expect((await shop.customer(phone(0))).texting.whyNot[0].code).toBe(reason);
  expect([world.twilio.calls, await used(shop)]).toEqual([2, 1]);
});

test("three undelivered texts in a row suppress a number", async () => {
  const shop = await liveShop();
  await shop.set({ capDays: 3 });
  await shop.visit(phone(0), { smsConsent: true });
  world.twilio.onCreate = (message) => void Object.assign(message, { status: "undelivered", errorCode: 30003 });
  for (const friday of ["05-08", "05-15", "05-22", "05-29"]) {
    await world.runTo(`2026-${friday} 18:00`);
    await shop.visit(phone(0));
  }
  expect(await statuses(shop)).toEqual(["failed", "failed", "failed"]);
  expect((await shop.customer(phone(0))).texting.whyNot[0].code).toBe("unreachable");
});

test("an account fault pauses the store and emails the owner once the mail server is back", async () => {
  const mailbox = await startMailServer();
  onTestFinished(mailbox.close);
  const shop = await liveShop([phone(0), phone(1)]);
  await shop.set({ ownerEmail: "owner@example.com" });
  await shop.owner.ok("PUT", "/v1/store/mail", mailbox.settings);
  failFirst({ status: 400, code: 30034 });
  mailbox.mode = "down";
  await expect(world.runTo("2026-05-07 10:05")).rejects.toThrow("Try again later");
  mailbox.mode = "up";
  await world.runTo("2026-05-07 12:00");
  expect((await shop.owner.ok("GET", "/v1/store")).pausedReason).toBe(
    "The number is not registered for A2P 10DLC. (Twilio error 30034)",
  );
  const alerts = mailbox.received.filter(({ raw }) => raw.includes("Subject: Corner Cafe: texts are paused"));
  expect(alerts.map(({ recipients }) => recipients)).toEqual([["owner@example.com"]]);
  expect(alerts[0].raw.toString()).toContain("A2P 10DLC");
  expect(world.twilio.calls).toBe(1);

  await shop.owner.ok("PUT", "/v1/store/paused", { paused: false });
  await world.runTo("2026-05-08 17:00");
  expect(world.twilio.sent.map(({ to }) => to).sort()).toEqual([phone(0), phone(1)]);
});

test("wrong credentials pause the store before any text is tried", async () => {
  const shop = await liveShop();
  await shop.owner.ok("PUT", "/v1/store/sender", { ...ACCOUNT, authToken: "revoked" });
  await world.runTo("2026-05-08 17:00");
  expect((await shop.owner.ok("GET", "/v1/store")).pausedReason).toMatch(/20003/);
  expect(await shop.outbox()).toEqual([]);
});

test("a messaging service sends, and its numbers are polled for replies", async () => {
  const shop = await liveShop([phone(0), phone(1)], { from: SERVICE });
  world.twilio.reply(phone(0), "no more texts");
  await world.runTo("2026-05-07 12:00");
  expect(world.twilio.sent).toMatchObject([{ to: phone(1), from: SERVICE }]);
  expect(await shop.owner.ok("GET", "/v1/replies")).toMatchObject([{ phone: phone(0), intent: "stop" }]);
});

test("the doctor names what is missing, and a store cannot go live until it is mended", async () => {
  const shop = await world.openShop({ zone: "Asia/Taipei", country: "TW" });
  const blockers = async () =>
    (await shop.owner.ok("GET", "/v1/store/doctor")).filter(({ status }) => status === "blocks").map(({ id }) => id);
  expect(await blockers()).toEqual(["credentials", "opt-out", "budget"]);
  await shop.owner.ok("PUT", "/v1/store/sender", { ...ACCOUNT, authToken: "wrong" });
  expect(await blockers()).toEqual(["credentials", "opt-out", "budget"]);
  const view = await shop.owner.ok("PUT", "/v1/store/sender", { ...ACCOUNT, from: "+12025550199" });
  await shop.set({ monthlyBudget: 100 });
  expect(await blockers()).toEqual(["sender", "opt-out"]);
  expect(await shop.owner("PUT", "/v1/store/live", { live: true })).toMatchObject({
    status: 409,
    body: { detail: expect.stringContaining("could not opt out") },
  });
  expect(JSON.stringify(view)).not.toContain(ACCOUNT.authToken);
});

test("a test text goes to the owner at once, before the store is live", async () => {
  const shop = await world.openShop({ settings: { ownerPhone: "202 555 0190" } });
  await shop.owner.ok("PUT", "/v1/store/sender", ACCOUNT);
  expect(await shop.owner.ok("POST", "/v1/store/test-text")).toMatchObject({ status: "accepted" });
  expect(world.twilio.sent).toMatchObject([
    { to: "+12025550190", body: "Corner Cafe: This is a test from Regulars. Texting works." },
  ]);
});

test("a fault that concerns one foreign number does not pause the store", async () => {
  const toronto = "+14165550101";
  const shop = await liveShop([toronto, phone(0)]);
  world.twilio.onCreate = ({ to }) => (to === toronto ? { status: 400, code: 21408 } : undefined);
  await world.runTo("2026-05-08 17:00");
  expect([(await statuses(shop)).sort(), (await shop.owner.ok("GET", "/v1/store")).pausedReason]).toEqual([
    ["delivered", "failed"],
    null,
  ]);
});

test("a STOP is read though our clock is hours ahead of Twilio's, and though it went to the former number", async () => {
  const shop = await liveShop([phone(0), phone(1), phone(2)]);
  await world.runTo("2026-05-07 09:00");
  await shop.owner.ok("PUT", "/v1/store/sender", { ...ACCOUNT, from: "+12025550199" });
  world.twilio.reply(phone(0), "no more texts", "+12025550199");
  world.twilio.reply(phone(1), "no more texts");
  for (const reply of world.twilio.inbox) reply.at -= 5 * 3_600_000;
  await world.runTo("2026-05-07 12:00");
  expect(world.twilio.sent.map(({ to }) => to)).toEqual([phone(2)]);
});

test("a day of failing to read replies pauses the store, so that the owner hears of it", async () => {
  const shop = await liveShop();
  await world.app.db.sender.updateMany({ data: { failedPolls: 24 * 60 - 1 } });
  world.twilio.onRead = () => ({ status: 403 });
  await world.jumpTo("2026-05-01 19:00");
  expect((await shop.owner.ok("GET", "/v1/store")).pausedReason).toMatch(/^Replies cannot be read/);
});

test("a live store that has lost its way to opt out is paused", async () => {
  const shop = await liveShop();
  await shop.owner.ok("PUT", "/v1/store/sender", { ...ACCOUNT, from: "CornerCafe" });
  await world.runTo("2026-05-08 17:00");
  expect([(await shop.owner.ok("GET", "/v1/store")).pausedReason, world.twilio.calls]).toEqual([
    expect.stringContaining("could not opt out"),
    0,
  ]);
});

const numbers = (count) => Array.from({ length: count }, (_, index) => phone(index));
const pausedReason = async (shop) => (await shop.owner.ok("GET", "/v1/store")).pausedReason;
const resume = (shop) => shop.owner.ok("PUT", "/v1/store/paused", { paused: false });
const reached = () =>
  world.twilio.sent
    .filter(({ status }) => status !== "undelivered")
    .map(({ to }) => to)
    .sort();

test.each([
  [21660, 1, "The sender does not belong to this Twilio account. (Twilio error 21660)"],
  [29999, 5, "5 texts in a row failed. Twilio could not deliver the text. (Twilio error 29999)"],
  [21211, 5, "5 texts in a row failed. The number is not valid. (Twilio error 21211)"],
])(
  "error %i for everyone pauses the store after %i calls, and everyone is texted once it is mended",
  async (code, calls, reason) => {
    const shop = await liveShop(numbers(7));
    world.twilio.onCreate = () => ({ status: 400, code });
    await world.jumpTo("2026-05-07 11:00");
    expect([await pausedReason(shop), world.twilio.calls, await used(shop)]).toEqual([reason, calls, 0]);
    world.twilio.onCreate = () => {};
    await resume(shop);
    await world.jumpTo("2026-05-07 12:00");
    expect(reached()).toEqual(numbers(7));
  },
);

test("failures that are reported only later pause the store too, and none of those customers is lost", async () => {
  const shop = await liveShop(numbers(7));
  await world.jumpTo("2026-05-07 10:00");
  for (const message of world.twilio.sent) Object.assign(message, { status: "undelivered", errorCode: 30007 });
  await world.jumpTo("2026-05-07 11:00");
  expect(await pausedReason(shop)).toMatch(/^5 texts in a row failed/);
  await resume(shop);
  await world.runTo("2026-05-07 12:00");
  expect(reached()).toEqual(numbers(7));
});

test("failures with a success between them pause nothing", async () => {
  const shop = await liveShop(numbers(7), { segmentsPerMinute: 1 });
  world.twilio.onCreate = () => (world.twilio.calls === 4 ? undefined : { status: 400, code: 21612 });
  for (let minute = 0; minute < 7; minute++) await world.jumpTo(`2026-05-07 10:0${minute}`);
  expect([await pausedReason(shop), world.twilio.calls]).toEqual([null, 7]);
});

test("five numbers that really cannot be texted are given up on the third try", async () => {
  const shop = await liveShop(numbers(6));
  world.twilio.onCreate = ({ to }) => (to === phone(5) ? undefined : { status: 400, code: 21612 });
  for (const hour of [11, 12, 13, 14]) {
    await world.jumpTo(`2026-05-07 ${hour}:00`);
    await resume(shop);
  }
  expect([reached(), world.twilio.calls]).toEqual([[phone(5)], 16]);
});

test("a text that was read counts as delivered", async () => {
  const shop = await liveShop();
  await world.jumpTo("2026-05-07 10:00");
  world.twilio.sent[0].status = "read";
  await world.jumpTo("2026-05-07 10:02");
  expect(await statuses(shop)).toEqual(["delivered"]);
});

test("a STOP is found on the last page of many", async () => {
  await liveShop(numbers(2));
  world.twilio.mostAPage = 2;
  world.twilio.reply(phone(0), "no more texts");
  for (let count = 0; count < 6; count++) world.twilio.reply(phone(1), "Thanks");
  await world.jumpTo("2026-05-07 10:00");
  expect(reached()).toEqual([phone(1)]);
});

test("a STOP from +521 opts out the number that is stored as +52", async () => {
  const [from, number] = ["+525512340000", "+525512345678"];
  world.twilio.numbers[from] = {};
  const shop = await world.openShop({ country: "MX", zone: "America/Mexico_City" });
  await shop.goLive({ from });
  await shop.regulars([number]);
  world.twilio.reply("+5215512345678", "STOP", from);
  await world.jumpTo("2026-05-01 19:00");
  expect((await shop.customer(number)).consent).toBe("withdrawn");
});

test("HELP on a short code is answered here, since Twilio does not", async () => {
  await liveShop([phone(0)], { from: "55501" });
  world.twilio.reply(phone(0), "HELP", "55501");
  await world.runTo("2026-05-02 11:00");
  expect(world.twilio.sent).toMatchObject([{ to: phone(0), body: expect.stringContaining("For help") }]);
});

test.each([ACCOUNT.from, SERVICE])(
  "after a lone STOP to %s, only the customer's START brings texts back",
  async (from) => {
    const shop = await liveShop(numbers(2), { from });
    const lookUp = (number) => shop.tablet.ok("POST", "/v1/consent/lookup", { phone: number });
    world.twilio.reply(phone(0), "Stop");
    world.twilio.reply(phone(1), "no more texts");
    await world.jumpTo("2026-05-01 19:00");
    expect([await lookUp(phone(0)), await lookUp(phone(1))]).toEqual([
      { optedOut: true, restart: { keyword: "START", to: ACCOUNT.from, qr: qrCodeOf(`SMSTO:${ACCOUNT.from}:START`) } },
      { optedOut: true },
    ]);
    expect((await shop.tablet("POST", "/v1/consent/rejoin", { phone: phone(0) })).body).toMatchObject({
      status: 409,
      code: "text-start",
      detail: expect.stringContaining(`text START to ${ACCOUNT.from}`),
    });
    world.twilio.reply(phone(0), "START");
    await world.jumpTo("2026-05-07 10:00");
    expect([await lookUp(phone(0)), reached()]).toEqual([{ optedOut: false }, [phone(0)]]);
  },
);

test("so it is after a STOP that only Twilio saw", async () => {
  const shop = await liveShop();
  world.twilio.reply(phone(0), "STOP");
  world.twilio.inbox.length = 0;
  await world.jumpTo("2026-05-07 10:00");
  expect((await shop.tablet.ok("POST", "/v1/consent/lookup", { phone: phone(0) })).restart.keyword).toBe("START");
});
