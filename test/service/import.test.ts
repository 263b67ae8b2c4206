import { describe, expect, test } from "vitest";
import { workbook } from "../imports/files.js";
import { SHOPIFY, SMAREGI, SQUARE_CUSTOMERS, SQUARE_SALES, TAIWAN_SHEET } from "../imports/tills.js";
import { csv, openShopWithFiles } from "../support/uploads.js";
import { FRIDAYS, phone, useWorld } from "../support/world.js";

const world = useWorld();
const open = (details?) => openShopWithFiles(world, details);
const [A, B] = [phone(0), phone(1)];

describe("tills", () => {
  test("Square's phones come from its directory, and a subscription to email is no consent", async () => {
    const shop = await open();
    const result = await shop.import(SQUARE_SALES, { customers: SQUARE_CUSTOMERS });
    expect(result).toMatchObject({
      layout: "Square",
      imported: 4,
      customers: 2,
      leftOut: { anonymous: 1, refunds: 1 },
    });
    expect(await shop.exported("customers")).toMatchObject([
      { phone: "+14155550122", name: "Second Tester", spend: 231025, lastVisit: "2025-05-20", smsConsent: false },
      { phone: "+14155550111", memberCode: "SQ-A", visitDays: 2, stamps: 0, smsConsent: false },
    ]);
  });

  test("Shopify's spellings of a number are one customer, at the instants given", async () => {
    const shop = await open({ zone: "America/Los_Angeles" });
    expect(await shop.import(SHOPIFY)).toMatchObject({ imported: 2, customers: 1, consenting: 0 });
    expect((await shop.exported("visits")).map(({ visitedAt }) => visitedAt)).toEqual([
      "2025-02-03T09:00:00-08:00",
      "2025-04-17T22:10:09-07:00",
    ]);
  });

  test("Smaregi's amounts are yen, and its names are not garbled", async () => {
    const shop = await open({ zone: "Asia/Tokyo", country: "JP" });
    expect((await (await shop.post("/v1/imports", SMAREGI)).json()).detail).toContain("--encoding");
    await shop.import(SMAREGI, { encoding: "shift_jis" });
    expect(await shop.exported("visits")).toMatchObject([
      { memberCode: "0042", name: "能登ソ表", amount: 2400 },
      { visitDay: "2025-06-20", visitedAt: "2025-06-21T02:15:00+09:00" },
    ]);
  });

  test("a Taiwanese sheet's numbers get their country, and the ruined one is in the file of rejected rows", async () => {
    const shop = await open({ zone: "Asia/Taipei", country: "TW" });
    const { id } = await shop.import(TAIWAN_SHEET, { encoding: "big5" });
    expect(await shop.days()).toEqual({ "+886987654321": ["2025-04-02", "2025-04-09", "2025-04-16"] });
    expect(await shop.owner.ok("GET", `/v1/imports/${id}/rejected`)).toMatch(/^line,reason\r\n7,.*lost digits.*\r\n$/);
  });

  test("a workbook's plain customer column holds codes and phones", async () => {
    const shop = await open();
    const rows = [
      ["c1", 46000],
      [2025550101, 46000],
      ["1234567890", 46000],
      ["+1202", 46000],
      ["c1", 47000],
      ["c1", "1970-01-01"],
    ];
    const { firstRejected } = await shop.import(workbook({ S: [["customer", "date"], ...rows] }));
    expect(Object.keys(await shop.days())).toEqual(["1234567890", "c1", A]);
    expect(firstRejected.map(({ reason }) => reason).join()).toMatch(/possible phone.*future.*long ago/);
  });
});

test("a preview tells what the import then does, and stores nothing", async () => {
  const shop = await open();
  await shop.visit(A, { at: "2026-04-01T09:05" });
  const file = csv(
    "phone,date,total",
    `${A},2026-04-01 09:00,4.5`,
    `${B},2026-04-02,2`,
    `${B},2026-04-02,3`,
    "12,2026-04-03,1",
  );
  const { sample, currency, ...preview } = await shop.preview(file);
  expect(sample).toEqual([{ line: 3, customer: B, name: "", at: "2026-04-02T18:00:00-04:00", amount: 200 }]);
  expect(
    await Promise.all([world.app.db.customer.count(), world.app.db.visit.count(), world.app.db.import.count()]),
  ).toEqual([1, 1, 0]);
  expect(await shop.import(file)).toEqual({ ...preview, id: expect.any(Number) });
  expect(preview).toMatchObject({ imported: 1, duplicates: 2, rejected: 1, newCustomers: 1 });
  expect((await shop.exported("visits"))[1].amount).toBe(500);
});

describe("no visit and no stamp twice", () => {
  const log = (...times) =>
    csv(
      "phone,date",
      times.map((time) => `${A},2026-04-${time}`),
    );

  test("from a second run, two at once, or files that overlap", async () => {
    const shop = await open();
    const run = (file) => shop.import(file, { stamps: true });
    const both = await Promise.all([run(log("01 09:00:30", "02 09:00")), run(log("01 09:00:30", "02 09:00"))]);
    expect(both.map(({ imported, duplicates }) => [imported, duplicates]).sort()).toEqual([
      [0, 2],
      [2, 0],
    ]);
    expect(await run(log("01 09:00", "02 09:20", "03"))).toMatchObject({ imported: 2, duplicates: 1 });
    expect(await run(log("01", "03 12:00"))).toMatchObject({ imported: 0, duplicates: 2 });
    expect(await shop.exported("customers")).toMatchObject([{ stamps: 4, visitDays: 3 }]);
  });

  test("from a till's row for a visit that a tablet posted", async () => {
    const shop = await open();
    await shop.visit(A, { at: "2026-04-01T09:04" });
    await shop.visit(A, { at: "2026-04-02T09:04" });
    expect(await shop.import(log("01 09:00", "01 15:00", "02"), { stamps: true })).toMatchObject({
      imported: 1,
      duplicates: 2,
    });
    expect(await shop.exported("customers")).toMatchObject([{ stamps: 3 }]);
  });

  test("from a counter's visit that arrives after the till's row for it", async () => {
    const shop = await open();
    const file = csv("phone,date,total", `${A},2026-04-01 09:00,4.5`);
    await shop.import(file);
    await shop.visit(A, { at: "2026-04-01T09:04" });
    await shop.import(file);
    await world.stepper.drain();
    expect(await shop.exported("customers")).toMatchObject([{ stamps: 1, visitDays: 1, spend: 450 }]);
  });

  test("from rows of one visit that stand far apart", async () => {
    const shop = await open();
    const others = Array.from(
      { length: 4500 },
      (_, i) => `m${i % 90},2026-03-01 09:${String((i / 90) | 0).padStart(2, "0")},1`,
    );
    const file = csv(
      "member id,date,amount",
      "k,2026-04-01,2",
      others,
      "k,2026-03-01,1",
      "k,2026-04-03,1",
      "k,2026-04-02,1",
      "k,2026-04-01,3",
    );
    expect(await shop.import(file)).toMatchObject({ imported: 4504, duplicates: 1 });
    expect((await shop.exported("visits"))[1]).toMatchObject({ memberCode: "k", amount: 500 });
  });
});

describe("members known by a code", () => {
  test("get forecasts, and phones from a later file or by hand", async () => {
    const shop = await open();
    const file = csv(
      "member id,date",
      FRIDAYS.flatMap((day) => [`m1,${day}`, `m2,${day}`]),
    );
    expect(await shop.import(file)).toMatchObject({ withoutPhone: 2 });
    const [first, second] = await shop.exported("customers");
    expect(first).toMatchObject({ phone: null, state: "retained", cycleDays: expect.closeTo(7, -0.5) });

    expect(await shop.import(file, { customers: `member id,phone\nm1,${A}` })).toMatchObject({
      imported: 0,
      withoutPhone: 1,
      givenPhone: 1,
    });
    await shop.owner.ok("PATCH", `/v1/customers/${second.customerId}`, { phone: B });
    expect(await shop.days()).toEqual({ [A]: FRIDAYS, [B]: FRIDAYS });
  });

  test("stay apart from a customer who already has their number, with no visit twice", async () => {
    const shop = await open();
    await shop.import("member id,date\nm1,2026-04-01");
    await shop.visit(A, { at: "2026-04-02" });
    const result = await shop.import(`member id,phone,date,ok\nm1,${A},2026-04-01,yes\nm1,${A},2026-04-02,yes`, {
      consentColumn: "ok",
    });
    expect(result).toMatchObject({
      imported: 0,
      consenting: 0,
      warnings: [expect.stringContaining("another customer")],
    });
    expect(await shop.exported("consent")).toEqual([]);
  });
});

test("a till's rows give a tablet's visit its missing amount, once, until they are undone", async () => {
  const shop = await open();
  await shop.visit(A, { at: "2026-04-01T09:04", amount: undefined });
  await shop.visit(A, { at: "2026-04-01T09:50", amount: undefined });
  await shop.visit(A, { at: "2026-04-02T09:04", amount: 100 });
  await world.stepper.drain();
  const rows = ["01 09:00,2", "01 09:00,3", "01 09:45,7", "02 09:00,9"].map((row) => `${A},2026-04-${row}`);
  const file = csv("phone,date,total", rows);
  const amounts = async () => (await shop.exported("visits")).map(({ amount }) => amount);
  const { id } = await shop.import(file);
  await shop.undo((await shop.import(file)).id);
  await world.stepper.drain();
  expect(await amounts()).toEqual([500, 700, 100]);
  expect(await shop.exported("customers")).toMatchObject([{ spend: 1300 }]);
  await shop.undo(id);
  await world.stepper.drain();
  expect(await amounts()).toEqual([null, null, 100]);
  expect(await shop.exported("customers")).toMatchObject([{ spend: 100 }]);
});

test("two people of one name are told apart by their numbers, on a second run too", async () => {
  const shop = await open();
  const file = csv("customer,phone,date", `Sam,${A},2026-04-01`, `Sam,${B},2026-04-01`, "Sam,,2026-04-02");
  expect(await shop.import(file)).toMatchObject({ imported: 3, warnings: [] });
  expect(await shop.import(file)).toMatchObject({ imported: 0 });
  expect(await shop.exported("customers")).toMatchObject([
    { name: "Sam", phone: A, visitDays: 2 },
    { name: "Sam", phone: B },
  ]);
});

describe("consent", () => {
  const consenting = async (shop) => (await shop.exported("customers")).filter((c) => c.smsConsent).map((c) => c.phone);

  test("comes only from the named column's latest answer, and never over an opt-out or an erasure", async () => {
    const shop = await open();
    for (const number of [phone(2), phone(3)]) await shop.visit(number, { smsConsent: true });
    await shop.owner.ok("POST", "/v1/consent/opt-out", { phone: phone(2) });
    await world.stepper.drain();
    await shop.owner.ok("DELETE", `/v1/customers/${(await shop.customer(phone(3))).id}`);
    await shop.visit(phone(4));
    await shop.owner.ok("PATCH", `/v1/customers/${(await shop.customer(phone(4))).id}`, { left: true });
    const answers = [`${A},2026-04-02,Yes`, `${A},2026-04-01,no`, `${B},2026-04-02,no`, `${B},2026-04-01,yes`];
    const file = csv(
      "phone,date,SMS consent",
      answers,
      [2, 3, 4].map((index) => `${phone(index)},2026-04-01,yes`),
    );
    await shop.import(file);
    expect(await consenting(shop)).toEqual([]);
    expect(await shop.import(file, { consentColumn: "sms consent" })).toMatchObject({
      consenting: 1,
      optedOut: 1,
      leftOut: { other: 1 },
    });
    expect(await consenting(shop)).toEqual([A]);
    expect(await shop.exported("consent")).toContainEqual(
      expect.objectContaining({ phone: A, wording: expect.stringMatching(/sms consent.*sales.csv/) }),
    );
  });

  test("may stand in the list of customers, and a column that is in neither file is refused", async () => {
    const shop = await open();
    const [sales, customers] = ["member id,date\nm1,2026-04-01", `member id,phone,texts\nm1,${A},TRUE`];
    expect((await shop.post("/v1/imports", sales, { customers, consentColumn: "sms" })).status).toBe(400);
    await shop.import(sales, { customers, consentColumn: "texts" });
    expect(await consenting(shop)).toEqual([A]);
  });

  test("on a sale does not pass to another number from the list of customers", async () => {
    const shop = await open();
    const sales = csv("member id,phone,date,ok", `m1,${A},2026-04-01,yes`, "m2,202-555-0103,2026-04-01,yes");
    const customers = csv("member id,phone", `m1,${B}`, `m2,${phone(2)}`);
    expect(await shop.import(sales, { customers, consentColumn: "ok" })).toMatchObject({ consenting: 1 });
    expect(await consenting(shop)).toEqual([phone(2)]);
  });

  test("goes with an undo unless something else supports it", async () => {
    const shop = await open();
    await shop.visit(A);
    await shop.visit(B);
    const file = csv("phone,date,ok", `${A},2026-04-01,yes`, `${B},2026-04-01,yes`);
    const [first, second] = [
      await shop.import(file, { consentColumn: "ok" }),
      await shop.import(file, { consentColumn: "ok" }),
    ];
    await shop.visit(B, { smsConsent: true });
    await shop.undo(first.id);
    expect(await consenting(shop)).toEqual([A, B]);
    await shop.undo(second.id);
    expect(await consenting(shop)).toEqual([B]);
  });
});

test("an import fills in past churn, and only what lies ahead is texted", async () => {
  const shop = await open();
  await shop.goLive();
  const rows = [...FRIDAYS.map((day) => `${A},${day},yes`), ...FRIDAYS.slice(0, 5).map((day) => `${B},${day},yes`)];
  await shop.import(csv("phone,date,ok", rows), { consentColumn: "ok", stamps: true });
  await world.runTo("2026-05-08 17:30");
  expect(await world.app.db.store.findFirst()).toMatchObject({ rebuildWanted: false, model: expect.any(Object) });
  const moves = await world.app.db.transition.findMany({ where: { customer: { phone: B } }, orderBy: { day: "asc" } });
  expect(moves.map(({ to }) => to).slice(0, 3)).toEqual(["new", "retained", "dormant"]);
  expect(moves[2].day * 86_400_000).toBeLessThan(Date.parse("2026-05-01"));
  expect((await shop.outbox()).map(({ kind }) => kind)).toEqual(["return"]);
  expect(world.twilio.sent.map(({ to }) => to)).toEqual([A]);
});

test("undo leaves the store as it was, and the file can come in again", async () => {
  const shop = await open();
  await shop.visit(A, { at: "2026-04-20" });
  await world.stepper.drain();
  const file = csv("phone,date", `${A},2026-04-01`, `${A},2026-04-02`, `${B},2026-04-01`, `${phone(2)},2026-04-01`);
  const { id } = await shop.import(file, { stamps: true });
  await shop.visit(B, { at: "2026-04-21" });
  await world.stepper.drain();
  expect(await shop.undo(id)).toMatchObject({ status: "undone", imported: 4 });
  await shop.undo(id);
  await world.stepper.drain();
  expect(await shop.days()).toEqual({ [A]: ["2026-04-20"], [B]: ["2026-04-21"] });
  expect(await shop.exported("customers")).toMatchObject([
    { stamps: 1, visitDays: 1 },
    { stamps: 1, visitDays: 1 },
  ]);
  expect(await shop.import(file)).toMatchObject({ imported: 4, newCustomers: 1 });
});

describe("undoing an import leaves the sales that a later file has too", () => {
  const sales = (...rows) =>
    csv(
      "phone,date,total",
      rows.map((row) => `${A},2026-04-${row}`),
    );
  const amounts = async (shop) => (await shop.exported("visits")).map(({ amount }) => amount);

  test("with that file's amounts and stamps, until the last such file is undone", async () => {
    const shop = await open();
    const first = await shop.import(sales("01 09:00,1", "02 09:00,1", "03 09:00,1", "04 09:00,1"), { stamps: true });
    const second = await shop.import(sales("02 09:00,2", "02 09:00,3", "03,"));
    const third = await shop.import(sales("02 09:00,7", "04 09:00,8", "05 09:00,9"), { stamps: true });
    const undo = async ({ id }) => {
      await shop.undo(id);
      await world.stepper.drain();
      const [{ stamps, visitDays, spend } = {}] = await shop.exported("customers");
      return { stamps, visitDays, spend, amounts: await amounts(shop) };
    };

    expect(await undo(first)).toEqual({ stamps: 2, visitDays: 4, spend: 2200, amounts: [500, null, 800, 900] });
    expect(await shop.owner.ok("GET", "/v1/imports")).toMatchObject([
      { imported: 2, duplicates: 1 },
      { imported: 2, duplicates: 1 },
      { status: "undone" },
    ]);
    expect(await undo(second)).toEqual({ stamps: 3, visitDays: 3, spend: 2400, amounts: [700, 800, 900] });
    expect(await undo(third)).toEqual({ amounts: [] });
  });

  test("unless that file was undone first", async () => {
    const shop = await open();
    const first = await shop.import(sales("01,1", "02,1"));
    const second = await shop.import(sales("01,2"));
    await shop.import(sales("02,3"));
    for (const { id } of [second, first]) await shop.undo(id);
    expect(await amounts(shop)).toEqual([300]);
  });

  test("and a tablet's visit takes its amount from that file", async () => {
    const shop = await open();
    await shop.visit(A, { at: "2026-04-01T09:04" });
    const [first, second] = [await shop.import(sales("01 09:00,1")), await shop.import(sales("01 09:00,2"))];
    await shop.undo(first.id);
    expect(await shop.exported("visits")).toMatchObject([{ amount: 200, stamps: 1, importId: null }]);
    await shop.undo(second.id);
    expect(await amounts(shop)).toEqual([null]);
  });

  test("and a visit that staff took back stays so", async () => {
    const shop = await open();
    const { id } = await shop.import(sales("01,1", "02,1"));
    const [{ visitId }] = await shop.exported("visits");
    await shop.tablet.ok("POST", `/v1/visits/${visitId}/undo`, { reason: "Not theirs" });
    await shop.import(sales("01,1", "02,1"), { stamps: true });
    await shop.undo(id);
    expect(await shop.exported("visits")).toMatchObject([{ voided: true }, { voided: false }]);
    expect(await shop.exported("customers")).toMatchObject([{ stamps: 1 }]);
  });
});

test("only a store's own owner reaches its imports", async () => {
  const [shop, other] = [await open(), await open()];
  const { id } = await shop.import(`phone,date\n${A},2026-04-01`);
  expect(await other.import(`phone,date\n${A},2026-04-01`)).toMatchObject({ imported: 1, newCustomers: 1 });
  expect((await other.owner("POST", `/v1/imports/${id}/undo`)).status).toBe(404);
  expect((await other.owner("GET", `/v1/imports/${id}/rejected`)).status).toBe(404);
  expect((await shop.tablet("GET", "/v1/imports")).status).toBe(403);
  expect(await shop.owner.ok("GET", "/v1/imports")).toMatchObject([{ id, fileName: "sales.csv", status: "published" }]);
});

test("an upload that is not a file is refused with the reason", async () => {
  const shop = await open();
  expect((await shop.owner("POST", "/v1/imports", { file: "x" })).body.detail).toContain("multipart/form-data");
  const broken = { body: "--x\r\nnonsense", headers: { "content-type": "multipart/form-data; boundary=x" } };
  expect((await shop.post("/v1/imports", "", {}, broken)).status).toBe(400);
  expect((await shop.post("/v1/imports", "a,b", { dateOrder: "first" })).status).toBe(400);
});
