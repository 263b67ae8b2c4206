import { expect, test } from "vitest";
import { receiveReply } from "../../src/messaging/inbox/receive-reply.js";
import { getStore } from "../../src/stores/store.js";
import { backUp, restore } from "../support/backups.js";
import { SERVICE } from "../support/fake-twilio.js";
import { local, phone, useWorld, wallClock } from "../support/world.js";

const world = useWorld();
const [ANN, BEN, CAI] = [0, 1, 2].map(phone);
const DOUBT = "Too many texts";
// The tests start on May 1 at 18:30, and the regulars' texts fall due on May 7.
const [BEFORE_DEADLINE, DEADLINE, AFTER_TEXTS] = ["2026-05-06 18:29", "2026-05-06 18:30", "2026-05-07 12:00"];

let replies = 0;

async function liveShop(numbers = [ANN], sender = {}) {
  const shop = await world.openShop();
  await shop.goLive(sender);
  await shop.regulars(numbers);
  return shop;
}

async function write(shop, from, body, { sid = `SM${replies++}`, at = world.clock.now() } = {}) {
  await receiveReply(world.app, await getStore(world.app, shop.id), { sid, from, body, at });
  return sid;
}

const decide = (shop, id, decision) => shop.owner("POST", `/v1/replies/${id}/decision`, { decision });
const undecided = (shop) => shop.owner.ok("GET", "/v1/replies?undecided=true");
const decisions = async (shop) => (await shop.owner.ok("GET", "/v1/replies")).map(({ decision }) => decision);
const texted = () => world.twilio.sent.map(({ to }) => to).sort();

async function standing(shop, number = ANN) {
  const { consent, texting } = await shop.customer(number);
  return texting.whyNot.some(({ code }) => code === "doubtful-reply") ? "held" : consent;
}
const standings = (shops) => Promise.all(shops.map((shop) => standing(shop)));

test("a doubtful reply holds every store with that sender, until one owner calls it ordinary", async () => {
  const shops = [await liveShop(), await liveShop(), await liveShop([BEN])];
  const apart = await liveShop([ANN], { from: SERVICE });
  const id = await write(shops[2], ANN, DOUBT);
  expect(await standings([shops[0], shops[1], apart])).toEqual(["held", "held", "given"]);
  expect(await undecided(shops[1])).toMatchObject([{ id, phone: ANN, body: DOUBT, intent: "doubtful" }]);
  expect(await undecided(shops[2])).toEqual([]);
  expect((await shops[0].owner.ok("GET", "/v1/today")).undecidedReplies).toEqual({
    count: 1,
    decideBy: "2026-05-06T18:30:00-04:00",
  });
  await world.stepper.drain();
  expect(await shops[0].owner.ok("GET", "/v1/messages/planned")).toEqual([]);

  expect((await decide(apart, id, "ordinary")).status).toBe(404);
  expect((await decide(shops[1], id, "ordinary")).body).toMatchObject({ decision: "ordinary", decideBy: null });
  expect((await shops[0].owner.ok("GET", "/v1/today")).undecidedReplies).toBeNull();
  await write(shops[0], ANN, DOUBT, { sid: id });
  await world.jumpTo(AFTER_TEXTS);
  expect(texted()).toEqual([ANN, ANN, ANN, BEN]);
});

test("a double tap opts out once, and the opposite decision is refused", async () => {
  const shops = [await liveShop(), await liveShop()];
  const id = await write(shops[0], ANN, DOUBT);
  const answers = await Promise.all([shops[0], ...shops].map((shop) => decide(shop, id, "stop")));
  expect(answers.map(({ status }) => status)).toEqual([200, 200, 200]);
  expect((await decide(shops[0], id, "ordinary")).body).toMatchObject({ status: 409, code: "reply-decided" });
  expect(await standings(shops)).toEqual(["withdrawn", "withdrawn"]);
  const { consentLedger } = await shops[1].customer(ANN);
  expect(consentLedger.filter(({ action }) => action === "withdrawn")).toMatchObject([
    { source: "reply", wording: DOUBT },
  ]);
  expect((await decide(shops[0], await write(shops[0], ANN, "See you soon"), "stop")).status).toBe(404);
});

test("it counts as an opt-out after five days, which a second one does not put off and a pause does not stop", async () => {
  const shop = await liveShop();
  await write(shop, ANN, DOUBT);
  await shop.owner.ok("PUT", "/v1/store/paused", { paused: true });
  await world.jumpTo(BEFORE_DEADLINE);
  await write(shop, ANN, "No thanks");
  expect(await standing(shop)).toBe("held");
  await world.runTo(DEADLINE);
  expect([await standing(shop), await decisions(shop)]).toEqual(["withdrawn", ["opted_out", "lapsed"]]);

  // It was written before the deadline, and read after it.
  await write(shop, ANN, "START", { at: local(BEFORE_DEADLINE) + 1000 });
  expect(await standing(shop)).toBe("given");
});

test("each of two doubtful replies needs its own decision", async () => {
  const shop = await liveShop();
  const ids = [await write(shop, ANN, DOUBT), await write(shop, ANN, "No thanks")];
  await decide(shop, ids[1], "ordinary");
  expect(await standing(shop)).toBe("held");
  await decide(shop, ids[0], "ordinary");
  expect(await standing(shop)).toBe("given");
});

test("a later STOP or START settles it, in whichever order they arrive, and an earlier START does not", async () => {
  const numbers = [ANN, BEN, CAI, phone(3)];
  const shop = await liveShop(numbers);
  const earlier = { at: world.clock.now() - 60_000 };
  for (const [number, body, when] of [
    [ANN, DOUBT, earlier],
    [ANN, "STOP"],
    [ANN, "No thanks"],
    [BEN, DOUBT, earlier],
    [BEN, "START"],
    [CAI, "START"],
    [CAI, DOUBT, earlier],
    [phone(3), DOUBT],
    [phone(3), "START", earlier],
  ]) {
    await write(shop, number, body, when);
  }
  expect((await undecided(shop)).map((reply) => reply.phone)).toEqual([phone(3)]);
  await world.jumpTo(AFTER_TEXTS);
  expect(texted()).toEqual([BEN, CAI]);
});

test("rejoining at one store's counter, or being erased there, leaves the other store's hold to run out", async () => {
  const shops = [await liveShop([ANN, BEN]), await liveShop([ANN, BEN])];
  for (const number of [ANN, BEN]) await write(shops[0], number, DOUBT);
  await shops[0].tablet.ok("POST", "/v1/consent/rejoin", { phone: ANN });
  await shops[0].owner.ok("DELETE", `/v1/customers/${(await shops[0].customer(BEN)).id}`);
  expect([await undecided(shops[0]), await standing(shops[1], BEN)]).toEqual([[], "held"]);
  await world.jumpTo(DEADLINE);
  expect([...(await standings(shops)), await standing(shops[1], BEN)]).toEqual(["given", "withdrawn", "withdrawn"]);
});

test("a hold goes with the person through a merge or a change of number", async () => {
  const shop = await liveShop([ANN, BEN, CAI]);
  const [ann, ben, cai] = await Promise.all([ANN, BEN, CAI].map(shop.customer));
  for (const number of [BEN, CAI]) await write(shop, number, DOUBT);
  await shop.owner.ok("POST", `/v1/customers/${ann.id}/merge`, { otherId: ben.id });
  await shop.owner.ok("PATCH", `/v1/customers/${cai.id}`, { phone: phone(3), smsConsent: true });
  expect([await standing(shop), await standing(shop, phone(3))]).toEqual(["held", "held"]);
  await world.jumpTo(DEADLINE);
  expect([await standing(shop), await standing(shop, phone(3))]).toEqual(["withdrawn", "withdrawn"]);
});

test("a stranger is held at the claim if they have joined since, and opted out in time even if they have not", async () => {
  const shop = await liveShop();
  await write(shop, CAI, DOUBT);
  await world.jumpTo("2026-05-04 09:00");
  await write(shop, BEN, DOUBT);
  await shop.regulars([BEN]);
  await world.jumpTo(AFTER_TEXTS);
  expect([texted(), await standing(shop, BEN)]).toEqual([[ANN], "held"]);
  expect((await shop.tablet.ok("POST", "/v1/consent/lookup", { phone: CAI })).optedOut).toBe(true);
});

test("a reply that is read just before sending calls off the text that was due, and HELP is still answered", async () => {
  const shop = await liveShop([ANN, BEN]);
  await world.jumpTo("2026-05-07 09:00");
  world.twilio.reply(ANN, DOUBT);
  await world.jumpTo(AFTER_TEXTS);
  expect(texted()).toEqual([BEN]);
  await write(shop, ANN, "Who is this?");
  await world.jumpTo("2026-05-07 12:05");
  expect((await shop.customer(ANN)).messages[0]).toMatchObject({ kind: "help" });
  expect(texted()).toEqual([ANN, BEN]);
});

test("a restore keeps the decisions and holds made since the backup, with the full time to decide", async () => {
  const shop = await liveShop([ANN, BEN, CAI]);
  const ids = [await write(shop, ANN, DOUBT), await write(shop, BEN, DOUBT)];
  const path = await backUp(world);
  await decide(shop, ids[0], "ordinary");
  await decide(shop, ids[1], "stop");
  await write(shop, CAI, DOUBT);
  await world.jumpTo("2026-05-03 08:00");
  await restore(world.app, path);
  expect(await Promise.all([ANN, BEN, CAI].map((number) => standing(shop, number)))).toEqual([
    "given",
    "withdrawn",
    "held",
  ]);
  expect((await undecided(shop)).map(({ decideBy }) => wallClock(Date.parse(decideBy)))).toEqual(["2026-05-08 08:00"]);
});
