import { describe, expect, test } from "vitest";
import { csv, openShopWithFiles } from "../support/uploads.js";
import { phone, useWorld } from "../support/world.js";

const world = useWorld();
const open = (settings?) => openShopWithFiles(world, { settings });
const [A, B, C] = [0, 1, 2].map(phone);

async function addTill(shop, name) {
  const [{ id: branchId }] = await shop.owner.ok("GET", "/v1/branches");
  const { id, token } = await shop.owner.ok("POST", "/v1/tablets", { name, branchId });
  return Object.assign(world.as(token), { id });
}
const post = async (till, fields?) => (await till("POST", "/v1/visits", { id: "1001", phone: A, ...fields })).status;

describe("one id from two tills", () => {
  test.each([A, B])("is two visits, and each till repeats and undoes its own (second number %s)", async (number) => {
    const shop = await open();
    const [front, back, third] = [shop.tablet, await addTill(shop, "Back"), await addTill(shop, "Third")];
    const both = () => Promise.all([post(front), post(back, { phone: number })]);
    expect([await both(), await both()]).toEqual([
      [201, 201],
      [200, 200],
    ]);
    expect(await post(back, { amount: 1 })).toBe(409);
    expect((await third("POST", "/v1/visits/1001/undo", { reason: "Whose?" })).status).toBe(404);
    await back.ok("POST", "/v1/visits/1001/undo", { reason: "A slip" });
    const undone = await world.app.db.visit.findMany({ where: { undoneAt: { not: null } } });
    expect(undone).toMatchObject([{ tabletId: back.id }]);
    for (const { visitId } of await shop.exported("visits"))
      await shop.owner.ok("POST", `/v1/visits/${visitId}/undo`, { reason: "All" });
    expect((await shop.exported("visits")).map(({ voided }) => voided)).toEqual([true, true]);
  });

  test("does not let a till whose own sale never arrived undo the other's", async () => {
    const shop = await open();
    await post(shop.tablet);
    expect((await (await addTill(shop, "Back"))("POST", "/v1/visits/1001/undo", { reason: "Void" })).status).toBe(404);
    expect(await shop.exported("customers")).toMatchObject([{ stamps: 1 }]);
  });

  test("is two rewards", async () => {
    const shop = await open();
    await shop.visit(A, { stamps: 20 });
    const redeem = async (till) => (await till("POST", "/v1/cards/redeem", { id: "1001", phone: A })).status;
    const back = await addTill(shop, "Back");
    expect([await redeem(shop.tablet), await redeem(back), await redeem(back)]).toEqual([201, 201, 200]);
  });

  test("is one visit if the second took the first one's place", async () => {
    const shop = await open();
    const [old, other] = [await addTill(shop, "Front"), await addTill(shop, "Back")];
    const sent = { timed: { id: "t", at: "2026-05-01T09:15:07" }, random: { id: "0f".repeat(16) }, plain: {} };
    for (const fields of Object.values(sent)) await post(old, fields);
    expect([
      await post(other, sent.timed),
      await post(other, sent.random),
      await post(await addTill(shop, "Front")),
    ]).toEqual([200, 200, 200]);
    await shop.owner.ok("DELETE", `/v1/tablets/${old.id}`);
    expect([await post(other), await post(other, { id: "t", phone: B })]).toEqual([200, 201]);
    expect(await shop.exported("customers")).toMatchObject([{ stamps: 3 }, { stamps: 1 }]);
  });
});

describe("a tablet's visit and a till's row for it", () => {
  const file = csv("phone,date,total", `${A},2026-04-01 09:00,4.5`, `${A},2026-04-01 15:00,2`);

  test.each([
    ["tablet", null, 650],
    ["file", null, 650],
    ["tablet", 500, 700],
    ["file", 500, 700],
  ])("are one visit when the %s comes first (amount %s)", async (first, amount, spend) => {
    const shop = await open();
    const acts = [
      () => shop.visit(A, { id: "stamp", at: "2026-04-01T09:04", amount, stamps: 2 }),
      () => shop.import(file, { stamps: true }),
    ];
    for (const act of first === "tablet" ? acts : acts.toReversed()) await act();
    expect(await shop.exported("customers")).toMatchObject([{ stamps: 3, spend }]);
    expect(await shop.exported("visits")).toMatchObject([{ visitId: "stamp", amount: spend - 200 }, { amount: 200 }]);
    const [record] = await shop.owner.ok("GET", "/v1/imports");
    expect(record).toMatchObject({ imported: 1, duplicates: 1 });
    await shop.undo(record.id);
    expect(await shop.exported("customers")).toMatchObject([{ stamps: 2, spend: amount ?? 0 }]);
  });

  test("earn no reward between them that neither did", async () => {
    const shop = await open({ card: { size: 3, reward: null } });
    await shop.import(file, { stamps: true });
    expect((await shop.visit(A, { at: "2026-04-01T09:04" })).card).toMatchObject({ stamps: 2, rewards: 0 });
    expect((await shop.owner.ok("GET", "/v1/events")).events.map(({ type }) => type)).toEqual([
      "import.published",
      "visit.recorded",
    ]);
  });

  test("are one visit once their two customers are merged", async () => {
    const shop = await open();
    const { customerId } = await shop.visit(B, { at: "2026-04-01T09:04" });
    await shop.import(file, { stamps: true });
    const merged = await shop.owner.ok("POST", `/v1/customers/${customerId}/merge`, {
      otherId: (await shop.customer(A)).id,
    });
    expect(merged).toMatchObject({ card: { stamps: 2 }, spend: 650 });
  });

  test("are not taken for one because either was at 18:00", async () => {
    const shop = await open();
    await shop.visit(A, { at: "2026-04-01T09:00" });
    await shop.visit(B, { at: "2026-04-01T18:00" });
    await shop.visit(C, { at: "2026-04-01" });
    const rows = [`${A},2026-04-01 18:00`, `${B},2026-04-01 09:00`, `${C},2026-04-01 09:00`];
    expect(await shop.import(csv("phone,date", rows))).toMatchObject({ imported: 2, duplicates: 1 });
  });
});

test("two timed sales come back when the file that gave only their date is undone", async () => {
  const shop = await open();
  const { id } = await shop.import(csv("phone,date", `${A},2026-04-01`), { stamps: true });
  await shop.import(csv("phone,date", `${A},2026-04-01 09:00`, `${A},2026-04-01 15:00`), { stamps: true });
  expect(await shop.exported("customers")).toMatchObject([{ stamps: 1 }]);
  await shop.undo(id);
  expect(await shop.exported("customers")).toMatchObject([{ stamps: 2 }]);
});

test.each([0, 1])(
  "a merge into customer %i just as an import is published loses no stamp, nor does its undo",
  async (into) => {
    const shop = await open();
    const ids = [(await shop.visit(A, { stamps: 3 })).customerId, (await shop.visit(B, { stamps: 3 })).customerId];
    const rows = [A, B].flatMap((number, n) => [1, 2, 3].map((day) => `${number},2026-04-${n}${day},Named`));
    const { id } = await shop.import(csv("phone,date,name", rows), { stamps: true });
    // As it stood when only the first of the two had been given their stamps.
    const { db } = world.app;
    await db.import.update({ where: { id }, data: { dueAt: new Date(world.clock.now()), settledThrough: ids[0] } });
    await db.customer.update({ where: { id: ids[1] }, data: { stampsEarned: [3] } });
    await shop.owner.ok("POST", `/v1/customers/${ids[into]}/merge`, { otherId: ids[1 - into] });
    await world.jumpTo("2026-05-01 18:31");
    expect(await shop.exported("customers")).toMatchObject([{ stamps: 12 }]);
    await shop.undo(id);
    expect(await shop.exported("customers")).toMatchObject([{ stamps: 6, stampsOwed: 0 }]);
  },
);

test("the feed tells each change once, in order, by ids alone, and forgets it after 30 days", async () => {
  const [shop, other] = [await open(), await open()];
  await other.visit(A);
  const visit = () => shop.visit(A, { id: "v", name: "Named", stamps: 10, smsConsent: true });
  const [{ customerId }] = [await visit(), await visit()];
  await shop.tablet("POST", "/v1/visits", { id: "v", phone: B });
  await shop.tablet.ok("POST", "/v1/cards/redeem", { id: "r", phone: A });
  await shop.tablet.ok("POST", "/v1/visits/v/undo", { reason: "A slip" });
  await shop.owner.ok("DELETE", `/v1/customers/${customerId}`);

  const first = await shop.owner.ok("GET", "/v1/events?limit=2");
  const rest = await shop.owner.ok("GET", `/v1/events?after=${first.next}`);
  const events = [...first.events, ...rest.events];
  expect(events.map(({ type }) => type)).toEqual([
    "consent.changed",
    "visit.recorded",
    "reward.earned",
    "reward.redeemed",
    "consent.changed",
    "visit.undone",
    "customer.erased",
  ]);
  expect(events[1]).toEqual({
    id: first.next,
    type: "visit.recorded",
    at: "2026-05-01T22:30:00.000Z",
    data: { customerId, visitId: "v" },
  });
  expect(JSON.stringify(events)).not.toMatch(/5550|Named/);
  expect(await shop.owner.ok("GET", `/v1/events?after=${rest.next}`)).toEqual({ events: [], next: rest.next });
  await world.jumpTo("2026-06-02 05:00");
  expect((await shop.owner.ok("GET", "/v1/events?after=")).events).toEqual([]);
});
