import PostalMime from "postal-mime";
import { afterAll, beforeEach, expect, test } from "vitest";
import { pollReplies } from "../../src/messaging/inbox/poll-replies.js";
import { receiveReply } from "../../src/messaging/inbox/receive-reply.js";
import { formatDay, parseDay } from "../../src/model/day.js";
import { issueDigest, skipMissedDigests } from "../../src/reports/digest/issue.js";
import { getStore } from "../../src/stores/store.js";
import { startMailServer } from "../support/mail-server.js";
import { freePort } from "../support/servers.js";
import { FRIDAYS, local, phone, useWorld, wallClock } from "../support/world.js";

const world = useWorld();
const mailbox = await startMailServer();

beforeEach(() => {
  Object.assign(mailbox, { mode: "up", received: [] });
});
afterAll(() => mailbox.close());

const useMail = (shop, port = mailbox.settings.port) =>
  shop.owner.ok("PUT", "/v1/store/mail", { ...mailbox.settings, port });

async function openShop(settings = {}) {
  const shop = await world.openShop({ settings: { ownerEmail: "owner@example.com", ...settings } });
  await useMail(shop);
  return Object.assign(shop, { digests: () => shop.owner.ok("GET", "/v1/digests") });
}

/** Weekly until three weeks before the tests start. */
const LAPSED = FRIDAYS.slice(0, 7);

test("the digest ranks who is slipping, tells the week, and reaches the mail server once", async () => {
  const shop = await openShop({ digestBySms: true, ownerPhone: phone(90) });
  await shop.goLive();
  await shop.regulars([phone(0), phone(1)], FRIDAYS, { amount: 500 });
  await shop.regulars([phone(2)], LAPSED, { amount: 400 });
  await shop.regulars([phone(3)], LAPSED, { amount: 900, smsConsent: false });
  await shop.visit(phone(4), { at: "2026-04-29" });
  await shop.owner.ok("PATCH", `/v1/customers/${(await shop.customer(phone(3))).id}`, { name: "<b>A&B</b>" });
  await shop.owner.ok("PATCH", `/v1/customers/${(await shop.customer(phone(2))).id}`, { booking: "2026-05-09" });
  await shop.owner.ok("PATCH", `/v1/customers/${(await shop.customer(phone(1))).id}`, { left: true });

  await world.runTo("2026-05-04 05:59");
  expect(await shop.digests()).toEqual([]);
  await world.runTo("2026-05-04 12:00");
  await Promise.all([issueDigest(world.app, shop.id), issueDigest(world.app, shop.id)]);

  const [digest, ...others] = await shop.digests();
  expect(others).toEqual([]);
  expect(digest).toMatchObject({
    from: "2026-04-27",
    to: "2026-05-03",
    mail: "sent",
    visits: 3,
    visitsBefore: 2,
    slipping: { count: 2 },
    atRisk: [
      { label: "<b>A&B</b>", daysAway: 24, every: { count: 1, unit: "week" }, usualWeekday: 4, action: "ask-consent" },
      { label: "…0103", action: "booked", actionDate: "2026-05-09" },
    ],
    statesBefore: { new: 0, retained: 2, dormant: 2, left: 0 },
    states: { new: 1, retained: 1, dormant: 2, left: 1 },
    changes: [
      { from: null, to: "new", count: 1 },
      { from: "retained", to: "left", count: 1 },
    ],
    forecasts: { came: 2, likely: 2, likelyCame: 2 },
    texts: { sent: 0, optOuts: 1 },
    projection: { baseMonth: "2026-04" },
  });
  expect(digest.atRisk[0].valueAtStake / digest.atRisk[1].valueAtStake).toBeCloseTo(900 / 400);

  expect(mailbox.received.map(({ recipients }) => recipients)).toEqual([["owner@example.com"]]);
  const { subject, text, html } = await PostalMime.parse(mailbox.received[0].raw);
  expect(subject).toBe("Corner Cafe: your week · Apr 27 to May 3, 2026");
  expect(text).toContain("1. <b>A&B</b>");
  expect(text).toContain("Away 24 days. Came about every week, usually on Friday; 7 visits in all.");
  expect(html).toContain("&lt;b&gt;A&amp;B&lt;/b&gt;");
  expect(html + text).not.toMatch(/202555|undefined|NaN/);

  const [sms, ...more] = world.twilio.sent.filter(({ to }) => to === phone(90));
  expect([wallClock(sms.at), more]).toEqual(["2026-05-04 10:00", []]);
  expect(sms.body).toMatch(/^Corner Cafe: 3 visits last week\. 2 regulars slipping away, \$\d+ at stake\.$/);

  await world.runTo("2026-05-11 07:00");
  // The digest's own text and one reminder, a segment each.
  expect((await shop.digests())[0].texts).toMatchObject({ sent: 2, segments: 2, cost: 2.6, optOuts: 0 });
});

test.each([
  ["forward", "06:00", "2026-03-03", "2026-03-12", "mon", "2026-03-09 06:00"],
  ["back", "06:00", "2026-10-27", "2026-11-05", "mon", "2026-11-02 06:00"],
  ["forward over its time", "02:30", "2026-03-03", "2026-03-12", "sun", "2026-03-08 03:30"],
  ["back over its time", "01:30", "2026-10-27", "2026-11-05", "sun", "2026-11-01 01:30"],
])("one digest in the week the clocks go %s", async (_, time, from, to, weekday, expected) => {
  world.clock.set(local(`${from} 12:00`));
  await openShop({ digest: { weekday, time } });
  await world.runTo(`${to} 12:00`);
  const made = await world.app.db.digest.findMany();
  expect(made.map(({ createdAt }) => wallClock(createdAt.getTime()))).toEqual([expected]);
  expect(mailbox.received).toHaveLength(1);
});

test("after weeks of downtime one digest comes, of the last whole week, and the next is on time", async () => {
  const shop = await openShop();
  await world.jumpTo("2026-05-20 15:00");
  await world.runTo("2026-05-25 06:00");
  const weeks = (await shop.digests()).map(({ from, to }) => `${from} ${to}`);
  expect(weeks).toEqual(["2026-05-18 2026-05-24", "2026-05-11 2026-05-17"]);
  expect(mailbox.received).toHaveLength(2);
});

test("moving the hour later on the day does not bring the week's digest twice", async () => {
  const shop = await openShop();
  await world.runTo("2026-05-04 07:00");
  await shop.set({ digest: { weekday: "mon", time: "09:00" } });
  await world.runTo("2026-05-05 12:00");
  expect(mailbox.received).toHaveLength(1);
});

test("workers that race make one digest and one email", async () => {
  const shop = await openShop();
  world.clock.set(local("2026-05-04 06:00"));
  await Promise.all([1, 2, 3].map(() => issueDigest(world.app, shop.id)));
  expect([(await shop.digests()).length, mailbox.received.length]).toEqual([1, 1]);
});

test.each(["unreachable", "down", "full"])("a mail server that is %s gets the digest once it is back", async (mode) => {
  const shop = await openShop();
  mailbox.mode = mode;
  if (mode === "unreachable") await useMail(shop, await freePort());
  await world.runTo("2026-05-04 06:30");
  expect([(await shop.digests())[0].mail, mailbox.received.length]).toEqual(["waiting", 0]);
  mailbox.mode = "up";
  await useMail(shop);
  await world.runTo("2026-05-05 12:00");
  expect([(await shop.digests())[0].mail, mailbox.received.length]).toEqual(["sent", 1]);
});

test("an email that the server may have taken is not sent again", async () => {
  const shop = await openShop();
  mailbox.mode = "silent";
  await world.runTo("2026-05-05 12:00");
  expect([(await shop.digests())[0].mail, mailbox.received.length]).toEqual(["unknown", 1]);
});

test("an email is given up before the next is due", async () => {
  const shop = await openShop();
  mailbox.mode = "down";
  await world.jumpTo("2026-05-04 06:00");
  mailbox.mode = "up";
  await world.jumpTo("2026-05-11 06:00");
  expect((await shop.digests()).map(({ mail }) => mail)).toEqual(["sent", "failed"]);
});

test("a restore does not send the digest that fell due since the backup", async () => {
  const shop = await openShop();
  await skipMissedDigests(world.app.db, local("2026-05-04 13:00"));
  await world.runTo("2026-05-11 06:00");
  expect((await shop.digests()).map(({ to }) => to)).toEqual(["2026-05-10"]);
});

test("the owner can try their mail settings, and is told when they fail", async () => {
  const shop = await openShop({ language: "zh-TW" });
  await shop.owner.ok("POST", "/v1/digests/current/mail");
  expect((await PostalMime.parse(mailbox.received[0].raw)).subject).toContain("每週摘要");
  mailbox.mode = "down";
  expect((await shop.owner("POST", "/v1/digests/current/mail")).body).toMatchObject({ code: "mail-refused" });
});

test("a busy tablet that stops is reported, but not over declared closed days", async () => {
  const shop = await openShop();
  const days = Array.from({ length: 14 }, (_, n) => formatDay(parseDay("2026-04-14") + n));
  await shop.regulars([phone(0), phone(1), phone(2)], days);
  const current = (language = "en") => shop.owner.ok("GET", `/v1/digests/current?language=${language}`);
  expect((await current()).quietTablets).toEqual([{ name: "Counter", lastVisit: "2026-04-27" }]);
  expect((await current("ja")).view.sections[0].lines[0]).toContain("「Counter」は4月27日を最後に");
  await shop.set({ closures: [{ from: "2026-04-28", to: "2026-05-02" }] });
  expect((await current()).quietTablets).toEqual([]);
});

test("an owner's STOP ends the digest's text, and START brings it back", async () => {
  const shop = await openShop({ digestBySms: true, ownerPhone: phone(90) });
  await shop.goLive();
  await shop.regulars([phone(0)], FRIDAYS, { smsConsent: false });
  const reply = async (body) =>
    receiveReply(world.app, await getStore(world.app, shop.id), {
      sid: `SM${body}`,
      from: phone(90),
      body,
      at: world.clock.now(),
    });
  await reply("STOP");
  await world.runTo("2026-05-04 12:00");
  expect(await shop.outbox()).toMatchObject([{ kind: "digest", status: "dropped" }]);
  expect(world.twilio.sent).toEqual([]);
  await reply("START");
  await world.jumpTo("2026-05-11 12:00");
  expect(world.twilio.sent.map(({ to }) => to)).toEqual([phone(90)]);
});

test("an owner's START holds when another store shares the sender and reads the replies too", async () => {
  const other = await openShop();
  const shop = await openShop({ digestBySms: true, ownerPhone: phone(90) });
  for (const each of [other, shop]) await each.goLive();
  await shop.regulars([phone(0)], FRIDAYS, { smsConsent: false });
  for (const body of ["STOP", "START"]) {
    world.clock.set(world.clock.now() + 120_000);
    world.twilio.reply(phone(90), body);
    for (const { id } of [other, shop]) await pollReplies(world.app, await getStore(world.app, id));
  }
  await world.jumpTo("2026-05-04 12:00");
  expect(world.twilio.sent.map(({ to }) => to)).toEqual([phone(90)]);
  expect(await world.app.db.suppression.findMany()).toMatchObject([{ storeId: other.id }]);
});
