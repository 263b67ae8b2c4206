import { expect, test } from "vitest";
import { FRIDAYS, phone, useWorld } from "../support/world.js";

const world = useWorld();

const statuses = async (calls) => (await Promise.all(calls)).map(({ status }) => status).sort();

async function secondBranch(shop) {
  const branch = await shop.owner.ok("POST", "/v1/branches", { name: "Harbour" });
  return world.as((await shop.owner.ok("POST", "/v1/tablets", { name: "Door", branchId: branch.id })).token);
}

test("one card holds the stamps of every branch and of a paper card, which is no visit", async () => {
  const shop = await world.openShop();
  const harbour = await secondBranch(shop);
  const paper = { id: "paper", phone: phone(0), stamps: 6 };
  expect(await statuses([1, 2].map(() => harbour("POST", "/v1/cards/opening-balance", paper)))).toEqual([200, 201]);
  expect((await harbour("POST", "/v1/cards/opening-balance", { ...paper, stamps: 7 })).status).toBe(409);
  expect((await shop.customer(phone(0))).forecast).toBeNull();
  expect((await shop.visit(phone(0), { stamps: 5 })).card).toEqual({
    stamps: 11,
    size: 10,
    filled: 1,
    owed: 0,
    rewards: 1,
    rewardsRedeemed: 0,
  });
  expect((await harbour.ok("POST", "/v1/cards/changes/paper/undo", { reason: "Wrong card" })).card.stamps).toBe(5);
});

test.each([
  [10, {}],
  [20, { rewardsRedeemed: 0 }],
])("with %i stamps, two tablets at once redeem one reward", async (stamps, seen) => {
  const shop = await world.openShop();
  const tablets = [shop.tablet, await secondBranch(shop)];
  await shop.visit(phone(0), { stamps });
  const redeem = (tablet, index) => tablet("POST", "/v1/cards/redeem", { id: `r${index}`, phone: phone(0), ...seen });
  expect(await statuses(tablets.map(redeem))).toEqual([201, 409]);
  expect(await statuses(tablets.map(redeem))).toEqual([200, 409]);
  expect((await shop.customer(phone(0))).card).toMatchObject({ stamps: stamps - 10, rewardsRedeemed: 1 });
});

test("an undone visit gives back its stamps once, keeps its reason, and is not stamped again by a retry", async () => {
  const shop = await world.openShop();
  await shop.visit(phone(0), { id: "kept", at: "2026-04-20" });
  await shop.visit(phone(0), { id: "slip/1", stamps: 3 });
  expect((await shop.tablet("POST", "/v1/visits/slip%2F1/undo", {})).status).toBe(400);
  await Promise.all([1, 2].map(() => shop.tablet.ok("POST", "/v1/visits/slip%2F1/undo", { reason: "Wrong number" })));
  expect((await shop.visit(phone(0), { id: "slip/1", stamps: 3 })).card.stamps).toBe(1);
  expect(await world.app.db.visit.findFirst({ where: { key: "slip/1" } })).toMatchObject({
    undoReason: "Wrong number",
  });
  await world.stepper.drain();
  expect(await world.app.db.forecast.findMany()).toMatchObject([{ visitDays: 1, state: "new" }]);

  await shop.tablet.ok("POST", "/v1/visits/kept/undo", { reason: "Wrong number" });
  await world.stepper.drain();
  expect([await world.app.db.forecast.count(), await world.app.db.transition.count()]).toEqual([0, 0]);
});

test("an offer's code works once, even from two tablets at once, and not after it expires", async () => {
  const offer = { description: "A free pastry", cost: 120, validDays: 3 };
  const shop = await world.openShop({ settings: { campaigns: { return: { offer } } } });
  const tablets = [shop.tablet, await secondBranch(shop)];
  await shop.goLive();
  await shop.regulars([phone(0), phone(1)], FRIDAYS);
  await world.runTo("2026-05-08 09:00");
  const [first, second] = world.twilio.sent.map(
    ({ body }) => /A free pastry with code (\w{6}) until May 10\./.exec(body)[1],
  );

  const redeem = (tablet, index) => tablet("POST", "/v1/offers/redeem", { id: `o${index}`, code: first.toLowerCase() });
  expect(await statuses(tablets.map(redeem))).toEqual([201, 409]);
  expect(await statuses(tablets.map(redeem))).toEqual([200, 409]);
  expect((await (await world.openShop()).tablet("POST", "/v1/offers/redeem", { id: "x", code: second })).status).toBe(
    404,
  );
  await world.jumpTo("2026-05-11 09:00");
  expect(await shop.tablet("POST", "/v1/offers/redeem", { id: "late", code: second })).toMatchObject({
    status: 409,
    body: { detail: "This code expired on 2026-05-10." },
  });
});

test("undoing a visit takes back the consent that came with it, and no other", async () => {
  const shop = await world.openShop();
  await shop.visit(phone(0), { id: "mistyped", smsConsent: true });
  await shop.visit(phone(1), { smsConsent: true });
  await shop.visit(phone(1), { id: "double", smsConsent: true });
  for (const id of ["mistyped", "double"]) await shop.tablet.ok("POST", `/v1/visits/${id}/undo`, { reason: "A slip" });
  await world.runTo("2026-05-02 12:00");
  expect(await shop.customer(phone(0))).toMatchObject({ consent: "none", messages: [{ status: "dropped" }] });
  expect(await shop.customer(phone(1))).toMatchObject({ consent: "given", messages: [{ status: "preview" }] });
});
