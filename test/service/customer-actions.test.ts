import { expect, test } from "vitest";
import { repeatErasures } from "../../src/customers/erase.js";
import { receiveReply } from "../../src/messaging/inbox/receive-reply.js";
import { getStore } from "../../src/stores/store.js";
import { signedIn } from "../support/counter.js";
import { FRIDAYS, phone, useWorld } from "../support/world.js";

const world = useWorld();

async function openShop(details) {
  const shop = await world.openShop(details);
  const path = async (who) => `/v1/customers/${typeof who === "number" ? who : (await shop.customer(who)).id}`;
  return Object.assign(shop, {
    path,
    edit: async (who, change) => shop.owner.ok("PATCH", await path(who), change),
    merge: async (who, other) =>
      shop.owner.ok("POST", `${await path(who)}/merge`, { otherId: (await shop.customer(other)).id }),
    reply: async (from, body) =>
      receiveReply(world.app, await getStore(world.app, shop.id), {
        sid: `SM${body.length}`,
        from,
        body,
        at: world.clock.now(),
      }),
    campaignTexts: async () => (await shop.outbox()).filter(({ kind }) => kind !== "confirmation"),
  });
}

test("consent follows a new number only when asked for, and an opt-out always does", async () => {
  const shop = await openShop();
  await shop.regulars([phone(0), phone(1), phone(2)]);
  await shop.reply(phone(2), "STOP");

  const moved = await shop.edit(phone(0), { phone: "(202) 555-0111" });
  expect(moved).toMatchObject({ phone: phone(10), consent: "none", card: { stamps: 10 } });
  expect((await shop.edit(phone(1), { phone: phone(11), smsConsent: true })).consent).toBe("given");
  expect((await shop.edit(phone(2), { phone: phone(12), smsConsent: true })).consent).toBe("withdrawn");

  await world.runTo("2026-05-07 17:30");
  expect((await shop.campaignTexts()).map(({ to }) => to)).toEqual(["…0112"]);
  await shop.visit(phone(2), { smsConsent: true });
  expect((await shop.customer(phone(2))).consent).toBe("withdrawn");
});

test("a refused change changes nothing", async () => {
  const shop = await openShop();
  await shop.regulars([phone(0), phone(1)]);
  const path = await shop.path(phone(0));
  const refusals = [{ phone: phone(1) }, { phone: "12" }, { booking: "2026-04-30" }, { smsConsent: true }];
  const answers = [];
  for (const change of refusals) answers.push((await shop.owner("PATCH", path, { name: "Changed", ...change })).body);
  expect(answers.map(({ status, code }) => code ?? status)).toEqual(["phone-taken", "bad-phone", "bad-booking", 400]);
  expect(await shop.edit(phone(0), { phone: phone(0) })).toMatchObject({ name: null, consent: "given" });
});

test("staff may note a booking, which stops the reminder, but may not change a number", async () => {
  const shop = await openShop();
  await shop.regulars([phone(0), phone(1)]);
  const { call } = await signedIn(world, shop, "barista");
  const path = await shop.path(phone(0));
  expect((await call.ok("PATCH", path, { booking: "2026-05-08" })).booking).toBe("2026-05-08");
  expect((await call("PATCH", path, { phone: phone(9) })).status).toBe(403);
  await world.runTo("2026-05-08 17:30");
  expect((await shop.campaignTexts()).map(({ to }) => to)).toEqual(["…0102"]);
});

test("ending a membership opts out, and taking it back restores the state but not the consent", async () => {
  const shop = await openShop();
  await shop.regulars([phone(0)]);
  const left = await shop.edit(phone(0), { left: true });
  expect(left).toMatchObject({ left: "2026-05-01", consent: "withdrawn", forecast: { state: "left" } });
  await world.runTo("2026-05-03 12:00");
  expect((await shop.edit(phone(0), { left: true })).left).toBe("2026-05-01");
  await shop.edit(phone(0), { left: false });
  await world.stepper.drain();
  const back = await shop.customer(phone(0));
  expect(back).toMatchObject({ left: null, consent: "withdrawn", forecast: { state: "retained" } });
  expect(back.transitions.map(({ to }) => to)).not.toContain("left");
});

test("a merge keeps every stamp and visit, and the cap counts both customers' texts", async () => {
  const shop = await openShop();
  await shop.regulars([phone(1)]);
  await shop.tablet.ok("POST", "/v1/cards/redeem", { id: "reward", phone: phone(1) });
  await shop.visit(phone(1), { stamps: 3 });
  await world.runTo("2026-05-07 12:00");
  const [reminder] = await shop.campaignTexts();
  await shop.regulars([phone(0)], ["2026-02-20", FRIDAYS[0]]);

  const merged = await shop.merge(phone(0), phone(1));
  expect(merged).toMatchObject({ phone: phone(0), consent: "given", card: { stamps: 5, rewardsRedeemed: 1 } });
  expect(merged.forecast.visitDays).toEqual(["2026-02-20", ...FRIDAYS]);
  await world.runTo("2026-05-08 18:00");
  await shop.visit(phone(0));
  await world.runTo("2026-05-19 18:00");
  expect((await shop.campaignTexts()).map(({ id }) => id)).toEqual([reminder.id]);
  expect((await shop.owner.ok("GET", "/v1/customers")).total).toBe(1);
});

test.each([0, 1])("a merge keeps the opt-out of customer %i for both numbers", async (optedOut) => {
  const shop = await openShop();
  await shop.regulars([phone(0), phone(1)]);
  await shop.reply(phone(optedOut), "STOP");
  const merged = await shop.merge(phone(0), phone(1));
  expect([merged.consent, merged.consentLedger[0].action]).toEqual(["withdrawn", "withdrawn"]);
  await shop.visit(phone(1), { smsConsent: true });
  expect((await shop.customer(phone(1))).consent).toBe("withdrawn");
});

test("a member-code customer can be given a number, or merged with the customer who has it", async () => {
  const shop = await openShop();
  await shop.regulars([phone(0)]);
  const member = async (code) => (await shop.visit(undefined, { memberCode: code, stamps: 2 })).customerId;
  expect(await shop.edit(await member("0007"), { phone: phone(5) })).toMatchObject({
    phone: phone(5),
    consent: "none",
  });
  const { id } = await shop.customer(phone(0));
  const merged = await shop.merge(await member("0008"), phone(0));
  expect(merged).toMatchObject({ id, code: "0008", phone: phone(0), consent: "given", card: { stamps: 12 } });
});

test("an export holds the whole history, and erasure leaves nothing personal but the opt-out", async () => {
  const shop = await openShop();
  await shop.set({ campaigns: { return: { template: "Hello {{name}}" } } });
  await shop.regulars([phone(0), phone(1)]);
  await shop.edit(phone(0), { name: "Erasable" });
  await world.runTo("2026-05-07 12:00");
  await shop.reply(phone(0), "See you soon, Erasable");
  await world.jumpTo("2026-05-18 07:00");
  const listed = async () => (await shop.owner.ok("GET", "/v1/digests"))[0].atRisk.map(({ label }) => label).sort();
  expect(await listed()).toEqual(["Erasable", "…0102"]);

  const path = await shop.path(phone(0));
  const { customer, timeline } = await shop.owner.ok("GET", `${path}/export`);
  expect(customer).toMatchObject({ name: "Erasable", phone: phone(0) });
  expect(timeline.filter(({ type }) => type === "visit")).toHaveLength(10);
  expect(timeline.flatMap(({ body }) => body ?? []).join()).toMatch(/See you soon.*Hello Erasable/);

  const tablesThatHoldThem = async () => {
    const { pool } = world.app.database;
    const tables = await pool.query("SELECT tablename FROM pg_tables WHERE schemaname = current_schema() ORDER BY 1");
    const holding = [];
    for (const { tablename } of tables.rows) {
      const { rowCount } = await pool.query(`SELECT 1 FROM "${tablename}" t WHERE t::text ~ 'Erasable|5550101|…0101'`);
      if (rowCount > 0) holding.push(tablename);
    }
    return holding;
  };
  expect(await tablesThatHoldThem()).toEqual(["ConsentEvent", "Customer", "Message", "Reply"]);
  await shop.owner.ok("DELETE", path);
  expect(await tablesThatHoldThem()).toEqual([]);
  expect(await listed()).toEqual(["…0102"]);
  expect((await shop.owner("GET", path)).status).toBe(404);

  await shop.reply(phone(0), "See you soon, Erasable");
  expect(await tablesThatHoldThem()).toEqual([]);
  await shop.visit(phone(0), { smsConsent: true });
  expect(await shop.customer(phone(0))).toMatchObject({ consent: "withdrawn", card: { stamps: 1 } });
});

test("a visit that waited on a tablet does not bring an erased customer back, but a new one starts afresh", async () => {
  const [shop, other] = [await openShop(), await openShop()];
  await shop.visit(phone(0), { id: "acknowledged", at: "2026-05-01T09:00" });
  await shop.owner.ok("DELETE", await shop.path(phone(0)));
  await world.runTo("2026-05-03 12:00");
  const visits = [
    { id: "acknowledged", phone: phone(0), at: "2026-05-01T09:00" },
    { id: "another's", phone: phone(1), at: "2026-05-01T09:00" },
    { id: "waiting", phone: phone(0), at: "2026-05-01T10:00", smsConsent: true },
  ];
  const post = async ({ tablet }, visits) =>
    (await tablet.ok("POST", "/v1/visits/batch", { visits })).results.map(
      ({ status, problem }) => problem?.code ?? status,
    );
  expect(await Promise.all([post(shop, visits), post(other, visits)])).toEqual([
    ["erased", 201, "erased"],
    [201, 201, 201],
  ]);
  expect(await post(shop, visits.slice(0, 1))).toEqual(["erased"]);
  expect(await world.app.db.customer.count({ where: { storeId: shop.id, phone: phone(0) } })).toBe(0);
  expect((await shop.visit(phone(0), { at: "2026-05-02" })).card.stamps).toBe(1);
});

test("a repeated erasure reaches those who were merged, and spares a newcomer with a reused id", async () => {
  const shop = await openShop();
  await shop.regulars([phone(0), phone(1)]);
  const { db } = world.app;
  const [first, second] = await db.customer.findMany({ orderBy: { phone: "asc" } });
  await shop.owner.ok("DELETE", await shop.path((await shop.merge(phone(0), phone(1))).id));
  await world.stepper.drain();

  const newcomer = { ...first, phone: phone(5), createdAt: new Date(world.clock.now() + 1000) };
  await db.customer.createMany({ data: [newcomer, second] });
  expect(await repeatErasures(db, await db.erasure.findMany())).toBe(1);
  expect((await db.customer.findMany()).map((customer) => customer.phone)).toEqual([phone(5)]);
});

test("no action reaches another store's customer", async () => {
  const [shop, other] = [await openShop(), await openShop()];
  await shop.visit(phone(0));
  await other.visit(phone(1));
  const [own, foreign] = [await shop.path(phone(0)), await other.customer(phone(1))];
  const answers = [
    await shop.owner("POST", `${own}/merge`, { otherId: foreign.id }),
    await shop.owner("PATCH", `/v1/customers/${foreign.id}`, { name: "Taken" }),
    await shop.owner("GET", `/v1/customers/${foreign.id}/export`),
    await shop.owner("DELETE", `/v1/customers/${foreign.id}`),
  ];
  expect(answers.map(({ status }) => status)).toEqual([404, 404, 404, 404]);
  expect((await shop.owner.ok("GET", "/v1/customers?q=0102")).customers).toEqual([]);
});
