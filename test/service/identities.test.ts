import { describe, expect, test } from "vitest";
import { receiveReply } from "../../src/messaging/inbox/receive-reply.js";
import { getStore } from "../../src/stores/store.js";
import { ACCOUNT } from "../support/fake-twilio.js";
import { csv, openShopWithFiles } from "../support/uploads.js";
import { FRIDAYS, local, phone, useWorld } from "../support/world.js";

const world = useWorld((url) => ({ PUBLIC_URL: url }));
const open = (settings?) => openShopWithFiles(world, { settings });
const [A, B, C] = [0, 1, 2].map(phone);
const byCode = (shop, memberCode, fields?) => shop.visit(undefined, { memberCode, ...fields });
const merge = (shop, first, second, keep?) =>
  shop.owner.ok("POST", `/v1/customers/${first.customerId}/merge`, { otherId: second.customerId, keep });

describe("a member code", () => {
  test("stands in for a number on visits and cards", async () => {
    const shop = await open();
    const { customerId } = await byCode(shop, "0007", { name: "Member", stamps: 4, smsConsent: true });
    await shop.tablet.ok("POST", "/v1/cards/opening-balance", { id: "paper", memberCode: "0007", stamps: 7 });
    await shop.tablet.ok("POST", "/v1/cards/redeem", { id: "reward", memberCode: "0007" });
    expect((await shop.tablet.ok("POST", "/v1/cards/lookup", { memberCode: "0007" })).card).toMatchObject({
      stamps: 1,
      rewardsRedeemed: 1,
    });
    expect(await shop.owner.ok("POST", "/v1/customers/lookup", { memberCode: "0007" })).toMatchObject({
      id: customerId,
      name: "Member",
      phone: null,
      consent: "none",
    });
    expect((await byCode(shop, "7")).customerId).not.toBe(customerId);
    expect((await shop.tablet("POST", "/v1/cards/lookup", {})).body.detail).toContain("memberCode");
  });

  test("fills a gap and overwrites nothing, and outranks another customer's number", async () => {
    const shop = await open();
    const [first, second] = [await shop.visit(A), await byCode(shop, "b", { name: "First name" })];
    const posted = [
      [A, "a"],
      [A, "a2"],
      [undefined, "a2"],
      [B, "b"],
      [A, "b"],
      [C, "b"],
    ];
    const ids = [];
    for (const [number, memberCode] of posted)
      ids.push(
        (await shop.visit(number, { memberCode, name: "Later name", smsConsent: memberCode === "b" && number !== B }))
          .customerId,
      );
    expect(ids).toEqual([...Array(3).fill(first.customerId), ...Array(3).fill(second.customerId)]);
    expect(await shop.exported("customers")).toMatchObject([
      { phone: A, memberCode: "a", name: "Later name", smsConsent: false },
      { phone: B, memberCode: "b", name: "First name", smsConsent: false },
    ]);
    expect((await shop.owner.ok("GET", "/v1/customers?q=a2")).total).toBe(1);
  });

  test("that a file gives beside their number leads to them in the next file", async () => {
    const shop = await open();
    await shop.visit(A, { memberCode: "a" });
    await shop.import(csv("member id,phone,date", `a2,${A},2026-04-01`, "a2,,2026-04-02"));
    await shop.import(csv("member id,date", "a2,2026-04-02", "a2,2026-04-03"));
    expect(await shop.days()).toEqual({ [A]: ["2026-04-01", "2026-04-02", "2026-04-03", "2026-05-01"] });
  });

  test("keeps its stamp when it comes with the number of someone who was erased, and does not take the number", async () => {
    const shop = await open();
    await byCode(shop, "a");
    await shop.owner.ok("DELETE", `/v1/customers/${(await shop.visit(B)).customerId}`);
    await shop.visit(B, { memberCode: "a", at: "2026-05-01T09:00" });
    expect(await shop.exported("customers")).toMatchObject([{ stamps: 2, phone: null }]);
  });

  test("that is an email address is one person in any letter case", async () => {
    const shop = await open();
    await shop.import(
      csv(
        "customer,date",
        "KIM@EXAMPLE.COM,2026-04-01",
        "kim@example.com,2026-04-02",
        "AB,2026-04-01",
        "ab,2026-04-01",
      ),
    );
    await byCode(shop, "Kim@Example.com");
    expect(await shop.days()).toEqual({
      "kim@example.com": ["2026-04-01", "2026-04-02", "2026-05-01"],
      AB: ["2026-04-01"],
      ab: ["2026-04-01"],
    });
  });
});

describe("after a merge", () => {
  test("both numbers and both codes lead to the card", async () => {
    const shop = await open();
    const { id } = await merge(
      shop,
      await shop.visit(A, { memberCode: "a" }),
      await shop.visit(B, { memberCode: "b" }),
    );
    expect(await shop.visit(B)).toMatchObject({ customerId: id, card: { stamps: 3 } });
    expect(await byCode(shop, "b")).toMatchObject({ customerId: id, card: { stamps: 4 } });
    const stranger = await shop.visit(C);
    expect((await shop.owner("PATCH", `/v1/customers/${stranger.customerId}`, { phone: B })).body.code).toBe(
      "phone-taken",
    );
  });

  test.each(["merge", "new number"])("the link in a text from before a %s still stops the texts", async (change) => {
    const shop = await open();
    // A name cannot be replied to, so each text has a link.
    await shop.owner.ok("PUT", "/v1/store/sender", { ...ACCOUNT, from: "CornerCafe" });
    const [kept, dropped] = [await shop.visit(A, { smsConsent: true }), await shop.visit(B, { smsConsent: true })];
    await world.jumpTo("2026-05-02 10:00");
    const [link] = /http\S+/.exec((await shop.customer(B)).messages[0].body);
    if (change === "merge") await merge(shop, kept, dropped);
    else await shop.owner.ok("PATCH", `/v1/customers/${dropped.customerId}`, { phone: C, smsConsent: true });
    expect((await shop.customer(B)).consent).toBe("given");
    expect((await fetch(`${link.slice(0, -1)}${link.endsWith("0") ? "1" : "0"}`)).status).toBe(404);
    expect((await fetch(link, { method: "POST" })).status).toBe(200);
    expect(await shop.customer(B)).toMatchObject({ phone: change === "merge" ? A : C, consent: "withdrawn" });
  });

  test("the first customer's name and code stay, whoever had the number, unless the owner chooses", async () => {
    const shop = await open();
    const pair = async (number, n) => [
      await byCode(shop, `right${n}`, { name: "Right" }),
      await shop.visit(number, { memberCode: `wrong${n}`, name: "Wrong" }),
    ];
    expect(await merge(shop, ...(await pair(A, 1)))).toMatchObject({ name: "Right", code: "right1", phone: A });
    const [first, second] = await pair(B, 2);
    const path = `/v1/customers/${first.customerId}/merge`;
    expect(await shop.owner.ok("POST", `${path}/preview`, { otherId: second.customerId })).toMatchObject({
      customers: [{ name: "Right" }, { name: "Wrong" }],
      keep: { name: "Right", code: "right2", phone: B, left: false },
    });
    for (const keep of [{ name: "Neither" }, { phone: null }, { left: true }]) {
      expect((await shop.owner("POST", path, { otherId: second.customerId, keep })).status).toBe(409);
    }
    expect(await merge(shop, first, second, { code: "wrong2" })).toMatchObject({
      name: "Right",
      code: "wrong2",
      alsoKnownBy: [{ value: "right2" }],
    });
  });

  test("texts go on to the number that agreed, and its consent stays with it if the owner keeps the other", async () => {
    const shop = await open();
    const pair = async (n) => [await shop.visit(phone(n)), await shop.visit(phone(n + 1), { smsConsent: true })];
    expect(await merge(shop, ...(await pair(0)))).toMatchObject({ phone: B, consent: "given" });
    const kept = await merge(shop, ...(await pair(2)), { phone: C });
    expect(kept).toMatchObject({ phone: C, consent: "none", alsoKnownBy: [{ value: phone(3), hasConsent: true }] });
    expect(await shop.owner.ok("PATCH", `/v1/customers/${kept.id}`, { phone: phone(3) })).toMatchObject({
      consent: "given",
      alsoKnownBy: [],
    });
  });

  test("a yes at the second number moves the texts there, and a stop at either stops them", async () => {
    const shop = await open();
    await merge(shop, await shop.visit(A), await shop.visit(B));
    await shop.visit(B, { smsConsent: true });
    expect(await shop.customer(A)).toMatchObject({ phone: B, consent: "given" });
    await shop.tablet.ok("POST", "/v1/consent/opt-out", { phone: A });
    await shop.visit(A, { smsConsent: true });
    expect(await shop.customer(A)).toMatchObject({ phone: B, consent: "withdrawn" });
    await shop.tablet.ok("POST", "/v1/consent/rejoin", { phone: A });
    expect(await shop.customer(B)).toMatchObject({ phone: A, consent: "given" });
  });

  test.each([false, true])(
    "a duplicate's ended membership ends the regular's only if the owner says so: %s",
    async (left) => {
      const shop = await open();
      await shop.regulars([A]);
      const duplicate = await shop.visit(B, { smsConsent: true });
      await shop.owner.ok("PATCH", `/v1/customers/${duplicate.customerId}`, { left: true });
      const merged = await merge(shop, duplicate, { customerId: (await shop.customer(A)).id }, left ? { left } : {});
      expect([merged.phone, merged.forecast.state, merged.consent]).toEqual(
        left ? [A, "left", "withdrawn"] : [A, "retained", "given"],
      );
    },
  );
});

test("a former number leads to its customer, gives no consent, and is the next holder's once they take it", async () => {
  const shop = await open();
  const [{ customerId }, next] = [await shop.visit(A), await shop.visit(C)];
  await shop.owner.ok("PATCH", `/v1/customers/${customerId}`, { phone: B });
  expect(await shop.visit(A, { smsConsent: true })).toMatchObject({ customerId, card: { stamps: 2 } });
  expect((await shop.tablet("POST", "/v1/consent/rejoin", { phone: A })).body.code).toBe("former-number");
  expect(await shop.exported("consent")).toEqual([]);
  await shop.owner.ok("PATCH", `/v1/customers/${next.customerId}`, { phone: A });
  expect((await shop.visit(A)).customerId).toBe(next.customerId);
  await shop.owner.ok("DELETE", `/v1/customers/${next.customerId}`);
  expect((await shop.visit(A)).card.stamps).toBe(1);
});

test("a newcomer with a code of their own takes a member's former number", async () => {
  const shop = await open();
  const { customerId } = await shop.visit(A, { memberCode: "old" });
  await shop.owner.ok("PATCH", `/v1/customers/${customerId}`, { phone: B });
  await shop.visit(A, { memberCode: "new", smsConsent: true });
  expect(await shop.exported("customers")).toMatchObject([
    { phone: B, stamps: 1, smsConsent: false },
    { phone: A, memberCode: "new", stamps: 1, smsConsent: true },
  ]);
});

test("a number that the owner frees starts a new customer, who gets none of its old sales or consent", async () => {
  const shop = await open();
  const file = csv("phone,date", `${B},2026-04-01`);
  await shop.import(file);
  const { id } = await merge(shop, await shop.visit(A), await shop.visit(B, { smsConsent: true }), { phone: A });
  const release = (number) => shop.owner("PATCH", `/v1/customers/${id}`, { release: number });
  for (const number of [A, C]) expect((await release(number)).body.code).toBe("not-their-number");
  expect((await release(B)).body).toMatchObject({
    alsoKnownBy: [],
    consentLedger: [{ action: "withdrawn", phone: B }, {}],
  });
  expect((await shop.visit(B)).card.stamps).toBe(1);
  expect(await shop.import(file)).toMatchObject({ imported: 0 });
  expect(await shop.customer(B)).toMatchObject({ consent: "none", forecast: { visitDays: ["2026-05-01"] } });
});

test("an erasure empties what they wrote from a former number before they joined", async () => {
  const shop = await open();
  await receiveReply(world.app, await getStore(world.app, shop.id), {
    sid: "SM1",
    from: A,
    body: "My name",
    at: world.clock.now(),
  });
  const path = `/v1/customers/${(await shop.visit(A)).customerId}`;
  await shop.owner.ok("PATCH", path, { phone: B });
  await shop.owner.ok("DELETE", path);
  expect(await shop.owner.ok("GET", "/v1/replies")).toMatchObject([{ phone: "", body: "" }]);
});

test("nothing that was done before an erasure brings the customer back, however soon after it arrives", async () => {
  const shop = await open();
  const { customerId } = await shop.visit(A, { memberCode: "a" });
  world.clock.set(local("2026-05-01 18:31"));
  await shop.owner.ok("DELETE", `/v1/customers/${customerId}`);
  const at = "2026-05-01T18:30:50";
  for (const [path, body] of [
    ["/v1/visits", { phone: A, at }],
    ["/v1/visits", { memberCode: "a", at }],
    ["/v1/visits", { phone: A, at: "2026-05-01" }],
    ["/v1/cards/opening-balance", { phone: A, stamps: 3, at }],
    ["/v1/cards/opening-balance", { phone: A, stamps: 3 }],
  ]) {
    expect((await shop.tablet("POST", path, { id: "late", ...body })).body.code, JSON.stringify(body)).toBe("erased");
  }
  expect(await world.app.db.customer.count()).toBe(0);
  world.clock.set(local("2026-05-01 18:32"));
  const paper = { id: "new", phone: A, stamps: 3, at: "2026-05-01T18:31:30" };
  expect((await shop.tablet.ok("POST", "/v1/cards/opening-balance", paper)).card.stamps).toBe(3);
});

test("whoever is left after every import is undone can be found, and so merged or erased", async () => {
  const shop = await open();
  const rows = [A, B, C].flatMap((number) => FRIDAYS.map((day) => `${number},${day},yes`));
  const { id } = await shop.import(csv("phone,date,ok", rows), { consentColumn: "ok" });
  await shop.tablet.ok("POST", "/v1/consent/opt-out", { phone: A });
  await shop.owner.ok("PATCH", `/v1/customers/${(await shop.customer(B)).id}`, { booking: "2026-06-01" });
  await world.jumpTo("2026-05-07 10:00");
  expect(await shop.outbox()).toMatchObject([{ status: "preview" }]);
  await shop.undo(id);
  await world.stepper.drain();
  const exported = (await shop.exported("customers")).map(({ customerId }) => customerId);
  const { customers } = await shop.owner.ok("GET", "/v1/customers?q=555&order=asc");
  expect([exported.length, customers.map(({ customerId }) => customerId)]).toEqual([2, exported]);
});
