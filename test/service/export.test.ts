import Papa from "papaparse";
import { expect, test } from "vitest";
import { csv, openShopWithFiles } from "../support/uploads.js";
import { phone, useWorld } from "../support/world.js";

const world = useWorld();
const table = async (shop, kind) =>
  Papa.parse(await shop.owner.ok("GET", `/v1/exports/${kind}`), { header: true, skipEmptyLines: true }).data;

test("a spreadsheet shows names as text, and JSON has them as they are", async () => {
  const shop = await openShopWithFiles(world);
  const names = ["=1+1", "@SUM(A1)", "-2", "＝1", 'Lee, "Al";=1', "王小明"];
  await shop.import(
    csv(
      "phone,name,date",
      names.map((name, i) => `${phone(i)},"${name.replaceAll('"', '""')}",2026-04-01`),
    ),
  );
  expect((await shop.exported("customers")).map(({ name }) => name)).toEqual(names);
  const rows = await table(shop, "customers");
  expect(rows.map(({ name }) => name)).toEqual([...names.slice(0, 4).map((name) => `'${name}`), ...names.slice(4)]);
  expect(rows[0].phone).toBe(`'${phone(0)}`);
});

test("each kind holds its own store's rows and no other's", async () => {
  const [shop, empty] = [await openShopWithFiles(world), await openShopWithFiles(world)];
  await shop.regulars([phone(0)], undefined, { amount: 450 });
  await world.runTo("2026-05-08 17:30");
  expect(await table(shop, "customers")).toMatchObject([
    { stamps: "10", spend: "45", smsConsent: "true", state: "retained", lastVisit: "2026-05-01" },
  ]);
  expect((await table(shop, "visits"))[0]).toMatchObject({
    visitedAt: "2026-02-27T18:00:00-05:00",
    amount: "4.5",
    voided: "false",
  });
  expect(await shop.exported("consent")).toMatchObject([{ action: "granted", source: "visit" }]);
  expect(await shop.exported("messages")).toMatchObject([
    { kind: "return", status: "preview", phone: phone(0), body: expect.stringContaining("Corner Cafe") },
  ]);
  for (const kind of ["customers", "visits", "consent", "messages"]) {
    expect(await empty.exported(kind)).toEqual([]);
    expect((await shop.tablet("GET", `/v1/exports/${kind}`)).status).toBe(403);
  }
});

test("exported visits import into another store unchanged, without the undone ones", async () => {
  const [shop, other] = [await openShopWithFiles(world), await openShopWithFiles(world)];
  const members = Array.from(
    { length: 250 },
    (_, i) => `0${i},${i % 2 ? phone(i) : ""},=n${i},2026-03-09 01:30,1204.5`,
  );
  await shop.import(csv("member id,phone,name,date,amount", members));
  await shop.visit(phone(1), { id: "slip" });
  await shop.owner.ok("POST", "/v1/visits/slip/undo", { reason: "wrong number" });
  const result = await other.import(await shop.owner.ok("GET", "/v1/exports/visits"));
  expect(result).toMatchObject({ imported: 250, rejected: 0, leftOut: { voids: 1 } });
  const essentials = async (one) =>
    (await one.exported("visits"))
      .filter(({ voided }) => !voided)
      .map(({ visitId, customerId, importId, ...rest }) => rest);
  expect(await essentials(other)).toEqual(await essentials(shop));
});
