import { describe, expect, test } from "vitest";
import { receiveReply } from "../../src/messaging/inbox/receive-reply.js";
import { getStore } from "../../src/stores/store.js";
import { csv, openShopWithFiles } from "../support/uploads.js";
import { local, phone, useWorld } from "../support/world.js";

const world = useWorld();
const open = (settings?) => openShopWithFiles(world, { settings });
const [A, B, C] = [0, 1, 2].map(phone);
const reply = async (shop, from, body, time) =>
  receiveReply(world.app, await getStore(world.app, shop.id), { sid: body, from, body, at: time });
const at = (time) => world.clock.set(local(`2026-05-01 ${time}`));

describe("a change of card size", () => {
  const resize = (shop, size) => shop.set({ card: { size, reward: null } });
  const cardOf = async (shop, number) => (await shop.tablet.ok("POST", "/v1/cards/lookup", { phone: number })).card;

  test("takes no reward away, and makes at most one from the card in progress", async () => {
    const shop = await open({ card: { size: 5, reward: null } });
    await shop.visit(A, { stamps: 5 });
    await resize(shop, 8);
    expect(await cardOf(shop, A)).toMatchObject({ rewards: 1, filled: 0, size: 8 });
    await shop.visit(B, { stamps: 15 });
    await resize(shop, 2);
    expect(await cardOf(shop, B)).toMatchObject({ rewards: 2, stamps: 15 });
    expect((await shop.tablet.ok("POST", "/v1/cards/redeem", { id: "r", phone: B })).card).toMatchObject({
      rewards: 1,
      stamps: 7,
    });
    expect(await shop.exported("customers")).toMatchObject([{ stamps: 5 }, { stamps: 7 }]);
  });

  test("leaves stamps that waited on a tablet under the size of their own time", async () => {
    const shop = await open({ card: { size: 5, reward: null } });
    at("19:00");
    await resize(shop, 8);
    at("19:30");
    expect((await shop.visit(A, { stamps: 5, at: "2026-05-01T18:45" })).card.rewards).toBe(1);
    const paper = { id: "paper", phone: B, stamps: 5, at: "2026-05-01T18:45" };
    expect((await shop.tablet.ok("POST", "/v1/cards/opening-balance", paper)).card.rewards).toBe(1);
    expect((await shop.visit(C, { stamps: 5, at: "2026-05-01T19:15" })).card.rewards).toBe(0);
  });

  test("before the first customer applies to the old records that follow", async () => {
    const shop = await open();
    await resize(shop, 5);
    expect((await shop.visit(A, { stamps: 5, at: "2026-04-01" })).card.rewards).toBe(1);
  });

  test("costs no reward in a merge", async () => {
    const shop = await open({ card: { size: 8, reward: null } });
    const [first, second] = [await shop.visit(A, { stamps: 3 }), await shop.visit(B, { stamps: 3 })];
    await resize(shop, 2);
    const merged = await shop.owner.ok("POST", `/v1/customers/${first.customerId}/merge`, {
      otherId: second.customerId,
    });
    expect(merged.card).toMatchObject({ rewards: 2, filled: 0 });
    expect(merged.timeline).toContainEqual(expect.objectContaining({ kind: "adjustment", stamps: 2 }));
  });
});

test("undoing spent stamps leaves a debt that shows until it is made up", async () => {
  const shop = await open();
  await shop.visit(A, { stamps: 7 });
  await shop.visit(A, { id: "slip", stamps: 3 });
  await shop.tablet.ok("POST", "/v1/cards/redeem", { id: "r", phone: A });
  expect((await shop.tablet.ok("POST", "/v1/visits/slip/undo", { reason: "A slip" })).card).toMatchObject({
    stamps: 0,
    owed: 3,
  });
  expect(await shop.exported("customers")).toMatchObject([{ stamps: 0, stampsOwed: 3 }]);
  expect((await shop.visit(A, { stamps: 4 })).card).toMatchObject({ stamps: 1, owed: 0 });
});

describe("consent", () => {
  test("binds the shop to the cap that was agreed, until the customer agrees to another", async () => {
    const shop = await open({ capDays: 30 });
    await shop.regulars([A, B]);
    await shop.set({ capDays: 3 });
    await shop.visit(B, { smsConsent: true });
    for (const day of ["05-08", "05-15", "05-22", "05-29", "06-05", "06-12"]) {
      await world.jumpTo(`2026-${day} 09:00`);
      await world.jumpTo(`2026-${day} 10:00`);
      await world.jumpTo(`2026-${day} 18:00`);
      for (const number of [A, B]) await shop.visit(number);
    }
    const textsTo = async (number) =>
      (await shop.customer(number)).messages
        .filter(({ status }) => status === "preview")
        .map((text) => text.at.slice(5, 10));
    expect(await textsTo(A)).toEqual(["06-12", "05-08"]);
    expect(await textsTo(B)).toHaveLength(6);
  });

  test("is not loosened by the same file again, or by a START", async () => {
    const shop = await open({ capDays: 30 });
    const load = () => shop.import(csv("phone,date,ok", `${A},2026-04-01,yes`), { consentColumn: "ok" });
    await load();
    await shop.visit(B, { smsConsent: true });
    await shop.set({ capDays: 3 });
    await load();
    for (const body of ["STOP", "START"]) await reply(shop, B, body, world.clock.now());
    for (const number of [A, B]) expect(await shop.customer(number)).toMatchObject({ consent: "given", capDays: 30 });
  });

  test("ends at a texted STOP, though the provider's clock puts that before a restart", async () => {
    const shop = await open();
    await shop.visit(A);
    await shop.tablet.ok("POST", "/v1/consent/rejoin", { phone: A });
    await reply(shop, A, "Stop please", world.clock.now() - 120_000);
    expect((await shop.customer(A)).consent).toBe("withdrawn");
  });

  test("that the owner recorded outlasts the undoing of a stamp that came with it too", async () => {
    const shop = await open();
    const { customerId } = await shop.visit(A, { id: "slip", smsConsent: true });
    await shop.owner.ok("PATCH", `/v1/customers/${customerId}`, { phone: A, smsConsent: true });
    await shop.tablet.ok("POST", "/v1/visits/slip/undo", { reason: "A slip" });
    expect((await shop.customer(A)).consent).toBe("given");
  });

  test("is to the wording that the tablet showed, or else to that of its time", async () => {
    const shop = await open({ capDays: 30 });
    const { consentWording: wording, capDays } = await shop.tablet.ok("GET", "/v1/counter");
    at("19:00");
    await shop.set({ capDays: 3 });
    at("19:30");
    await shop.visit(A, { smsConsent: true, consentTerms: { wording, capDays } });
    await shop.visit(B, { smsConsent: true, at: "2026-05-01T18:45" });
    await shop.visit(C, { smsConsent: true });
    expect((await shop.exported("consent")).map((entry) => [entry.wording === wording, entry.capDays])).toEqual([
      [true, 30],
      [true, 30],
      [false, 3],
    ]);
    await world.jumpTo("2026-05-02 10:00");
    expect((await shop.customer(A)).messages[0].body).toContain("one every 30 days");
  });

  test("is exported with the number that gave it", async () => {
    const shop = await open();
    const { customerId } = await shop.visit(A, { smsConsent: true });
    await shop.owner.ok("PATCH", `/v1/customers/${customerId}`, { phone: B, smsConsent: true });
    expect((await shop.exported("consent")).map((entry) => [entry.action, entry.phone])).toEqual([
      ["granted", A],
      ["withdrawn", A],
      ["granted", B],
    ]);
  });

  test("outlasts the undoing of a mistaken stamp if it was given with the right one too", async () => {
    const shop = await open();
    for (const id of ["mistaken", "also mistaken", "right"]) await shop.visit(A, { id, smsConsent: true });
    const consentAfterUndoing = async (id) => {
      await shop.tablet.ok("POST", `/v1/visits/${id}/undo`, { reason: "A slip" });
      return (await shop.customer(A)).consent;
    };
    expect(await consentAfterUndoing("mistaken")).toBe("given");
    expect(await consentAfterUndoing("also mistaken")).toBe("given");
    expect(await consentAfterUndoing("right")).toBe("none");
  });

  test("follows a restart that came after a stop which waited on a tablet, but not a mere tick", async () => {
    const shop = await open();
    for (const number of [A, B, C]) await shop.visit(number, { smsConsent: true });
    at("19:00");
    for (const number of [A, C]) await shop.tablet.ok("POST", "/v1/consent/rejoin", { phone: number });
    await shop.visit(B, { smsConsent: true });
    at("19:30");
    const stop = (number, time) => shop.tablet.ok("POST", "/v1/consent/opt-out", { phone: number, at: time });
    for (const number of [A, A, B]) await stop(number, "2026-05-01T18:45");
    await stop(C, "1970-01-01T00:05:00Z");
    expect((await shop.exported("customers")).map(({ smsConsent }) => smsConsent)).toEqual([true, false, false]);
    expect((await shop.customer(A)).consentLedger.map(({ action }) => action)).toEqual([
      "granted",
      "withdrawn",
      "granted",
    ]);
  });
});

test("the currency can change until there is an amount in it", async () => {
  const shop = await open({
    typicalSpend: 450,
    campaigns: { return: { offer: { description: "A scone", cost: 100 } } },
  });
  const change = async (settings) => (await shop.owner("PATCH", "/v1/store", { settings })).body;
  await shop.visit(A);
  expect(await change({ currency: "JPY" })).toMatchObject({ status: 409, code: "currency-in-offer" });
  const { settings } = await change({ currency: "JPY", campaigns: { return: { offer: null } } });
  expect(settings).toMatchObject({ currency: "JPY", typicalSpend: null, segmentCost: 14 });
  await shop.visit(A, { amount: 450 });
  expect(await change({ currency: "USD" })).toMatchObject({ status: 409, code: "currency-fixed" });
  expect((await change({ currency: "JPY" })).settings.currency).toBe("JPY");
});
