import fc from "fast-check";
import { expect, test } from "vitest";
import { sum } from "../../src/model/statistics.js";
import { ADMIN_TOKEN, phone, useWorld } from "../support/world.js";

const world = useWorld();

async function rowCounts() {
  const { db } = world.app;
  return [await db.customer.count(), await db.visit.count(), await db.consentEvent.count(), await db.message.count()];
}

test("a visit is new once, a repeat after that, and a conflict with other content", async () => {
  const { tablet } = await world.openShop();
  const visit = { id: "v1", phone: "(202) 555-0101", at: "2026-05-01T09:15:00-04:00", amount: 450 };
  const post = async (changes) => (await tablet("POST", "/v1/visits", { ...visit, ...changes })).status;
  expect(await tablet("POST", "/v1/visits", visit)).toMatchObject({
    status: 201,
    body: { id: "v1", day: "2026-05-01", card: { stamps: 1, size: 10, rewards: 0 } },
  });
  const repeats = [
    {},
    { at: undefined },
    { at: "2026-05-01T13:15:00Z" },
    { at: "2026-05-01T09:15" },
    { phone: "＋１２０２５５５０１０１" },
    { stamps: 1, smsConsent: false },
  ];
  for (const changes of repeats) expect(await post(changes), JSON.stringify(changes)).toBe(200);
  const others = [
    { phone: phone(5) },
    { amount: 451 },
    { stamps: 2 },
    { at: "2026-05-01T09:16:00-04:00" },
    { smsConsent: true },
  ];
  for (const changes of others) expect(await post(changes), JSON.stringify(changes)).toBe(409);
  expect(await rowCounts()).toEqual([1, 1, 0, 0]);
  expect(await tablet.ok("POST", "/v1/cards/lookup", { phone: phone(0) })).toMatchObject({ card: { stamps: 1 } });
});

test("a repeat without a time is a repeat an hour later too", async () => {
  const { tablet } = await world.openShop();
  await tablet.ok("POST", "/v1/visits", { id: "v1", phone: phone(0) });
  await world.runTo("2026-05-01 19:30");
  expect((await tablet("POST", "/v1/visits", { id: "v1", phone: phone(0) })).status).toBe(200);
});

test.each([
  [{ phone: "12" }, /not a possible phone number/],
  [{ phone: "+1 000 000 0000" }, /not a possible phone number/],
  [{ phone: undefined }, /^phone: /],
  [{ at: "2027-05-01T10:00:00Z" }, /in the future.*tablet's clock/],
  [{ at: "1970-01-01T00:05:00Z" }, /more than 10 years ago.*tablet's clock/],
  [{ at: "2026-02-30" }, /^at: /],
  [{ amount: 4.5 }, /^amount: /],
  [{ amount: 2 ** 31 }, /^amount: /],
  [{ stamps: -1 }, /^stamps: /],
  [{ id: "a\u0000b" }, /^id: .*control/],
  [{ id: "\ud800" }, /^id: /],
  [{ smsconsent: true }, /smsconsent/],
])("%j is refused with its cause, and changes nothing", async (fault, cause) => {
  const { tablet } = await world.openShop();
  const { status, headers, body } = await tablet("POST", "/v1/visits", {
    id: "v1",
    phone: phone(0),
    smsConsent: true,
    ...fault,
  });
  expect([status, headers.get("content-type")]).toEqual([400, "application/problem+json; charset=utf-8"]);
  expect(body).toMatchObject({ status: 400, title: "Bad Request", detail: expect.stringMatching(cause) });
  expect(await rowCounts()).toEqual([0, 0, 0, 0]);
});

test("a huge or broken body is refused", async () => {
  const { tablet, tabletToken } = await world.openShop();
  expect(await tablet("POST", "/v1/visits", { id: "x".repeat(100_000) })).toMatchObject({
    status: 413,
    body: { detail: expect.stringContaining("65536 bytes") },
  });
  const headers = { authorization: `Bearer ${tabletToken}`, "content-type": "application/json" };
  expect((await fetch(`${world.url}/v1/visits`, { method: "POST", headers, body: "{" })).status).toBe(400);
});

test("the day rolls over at 04:00 in the store's zone", async () => {
  const shop = await world.openShop();
  const days = [];
  for (const at of ["2026-04-11T03:59:00-04:00", "2026-04-11T08:00:00Z", "2026-04-11", "2026-05-01"]) {
    days.push((await shop.visit(phone(0), { at })).day);
  }
  expect(days).toEqual(["2026-04-10", "2026-04-11", "2026-04-11", "2026-05-01"]);
  expect((await shop.customer(phone(0))).forecast.visitDays).toEqual(["2026-04-10", "2026-04-11", "2026-05-01"]);
});

test("a batch answers for each visit, and a bad one holds back no other", async () => {
  const { tablet } = await world.openShop();
  const good = { id: "a", phone: phone(0), at: "2026-04-30T12:00:00-04:00" };
  const visits = [
    good,
    { id: "b", phone: "1" },
    null,
    good,
    { ...good, phone: phone(1) },
    { ...good, id: "c", stamps: 3 },
  ];
  const { results } = await tablet.ok("POST", "/v1/visits/batch", { visits });
  expect(results.map(({ id, status }) => [id, status])).toEqual([
    ["a", 201],
    ["b", 400],
    [null, 400],
    ["a", 200],
    ["a", 409],
    ["c", 201],
  ]);
  expect(results[5].visit.card.stamps).toBe(4);
  expect(await rowCounts()).toEqual([1, 2, 0, 0]);
});

test("however visits race and repeat, each stamps once", async () => {
  const posts = fc.array(fc.nat(25), { minLength: 20, maxLength: 80 });
  await fc.assert(
    fc.asyncProperty(posts, async (keys) => {
      const { id, tablet } = await world.openShop();
      const replies = await Promise.all(
        keys.map((key) =>
          tablet("POST", "/v1/visits", {
            id: `v${key}`,
            phone: phone(key % 4),
            stamps: key,
            smsConsent: key % 3 === 0,
          }),
        ),
      );
      const distinct = [...new Set(keys)];
      expect(replies.filter(({ status }) => status === 201)).toHaveLength(distinct.length);
      expect(replies.filter(({ status }) => status === 200)).toHaveLength(keys.length - distinct.length);
      const customers = await world.app.db.customer.findMany({ where: { storeId: id } });
      expect(sum(customers.flatMap(({ stampsEarned }) => stampsEarned))).toBe(sum(distinct));
    }),
    { seed: 1, numRuns: 5 },
  );
});

test("consent is recorded once, with when, where and the wording, and again when the wording changes", async () => {
  const shop = await world.openShop();
  await shop.visit(phone(0));
  expect((await shop.customer(phone(0))).consent).toBe("none");
  for (const smsConsent of [true, true, false]) await shop.visit(phone(0), { smsConsent });
  await shop.set({ consentWording: "New words." });
  await shop.visit(phone(0), { smsConsent: true });
  await world.runTo("2026-05-01 18:31");
  const [{ tablets }] = await shop.owner.ok("GET", "/v1/branches");
  const where = { action: "granted", at: "2026-05-01T18:30:00-04:00", source: "visit", tabletId: tablets[0].id };
  expect(await shop.customer(phone(0))).toMatchObject({
    consent: "given",
    consentLedger: [
      { ...where, wording: "New words." },
      { ...where, wording: expect.stringContaining("by text from Corner Cafe") },
    ],
    messages: [{ kind: "confirmation" }],
  });
});

test("a visit never lifts an opt-out; rejoining does", async () => {
  const shop = await world.openShop();
  await shop.tablet.ok("POST", "/v1/consent/opt-out", { phone: phone(0) });
  await shop.visit(phone(0), { smsConsent: true });
  expect(await shop.customer(phone(0))).toMatchObject({
    consent: "withdrawn",
    consentLedger: [],
    messages: [],
    card: { stamps: 1 },
  });
  await shop.tablet.ok("POST", "/v1/consent/rejoin", { phone: phone(0) });
  expect(await shop.customer(phone(0))).toMatchObject({
    consent: "given",
    consentLedger: [{ action: "granted", source: "counter" }],
  });
});

test("tokens are stored hashed, can be revoked, and open one store only", async () => {
  const [shop, other] = [await world.openShop(), await world.openShop()];
  const stored = JSON.stringify([await world.app.db.store.findMany(), await world.app.db.tablet.findMany()]);
  for (const token of [shop.ownerToken, shop.tabletToken]) expect(stored).not.toContain(token);

  const { customerId } = await shop.visit(phone(0), { id: "same" });
  expect((await other.tablet("POST", "/v1/visits", { id: "same", phone: phone(1) })).status).toBe(201);
  expect((await other.owner("GET", `/v1/customers/${customerId}`)).status).toBe(404);
  const asOther = await fetch(`${world.url}/v1/store`, {
    headers: { authorization: `Bearer ${other.ownerToken}`, "regulars-store": shop.id },
  });
  expect(asOther.status).toBe(403);
  expect((await world.as(ADMIN_TOKEN)("GET", "/v1/store")).body.detail).toMatch(/Name a store/);

  const [{ tablets }] = await shop.owner.ok("GET", "/v1/branches");
  await shop.owner.ok("DELETE", `/v1/tablets/${tablets[0].id}`);
  expect((await shop.tablet("POST", "/v1/visits", { id: "late", phone: phone(0) })).status).toBe(401);
  const { ownerToken } = await shop.owner.ok("POST", "/v1/store/owner-token");
  expect([
    (await shop.owner("GET", "/v1/store")).status,
    (await world.as(ownerToken)("GET", "/v1/store")).status,
  ]).toEqual([401, 200]);
});

test("OpenAPI describes a visit from the route's schema", async () => {
  const { paths } = await world.as().ok("GET", "/openapi.json");
  const { requestBody, responses } = paths["/v1/visits"].post;
  expect(requestBody.content["application/json"].schema.required).toEqual(["id"]);
  expect(Object.keys(responses)).toEqual(["200", "201", "4XX"]);
});
