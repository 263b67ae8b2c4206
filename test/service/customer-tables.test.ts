import { expect, test } from "vitest";
import { CUSTOMER_TABLES } from "../../src/customers/tables.js";
import { insertRows } from "../../src/platform/database/sql.js";
import { ACCOUNT } from "../support/fake-twilio.js";
import { csv, openShopWithFiles } from "../support/uploads.js";
import { phone, useWorld } from "../support/world.js";

const world = useWorld();
const query = async (text, values?) => (await world.app.database.pool.query(text, values)).rows;
const tablesWhere = (test) => Object.keys(CUSTOMER_TABLES).filter((table) => test(CUSTOMER_TABLES[table]));

async function countRows(customerId) {
  const counts = {};
  for (const table of Object.keys(CUSTOMER_TABLES)) {
    [{ count: counts[table] }] = await query(`SELECT count(*)::int FROM "${table}" WHERE "customerId" = $1`, [
      customerId,
    ]);
  }
  return counts;
}

/** A customer with a row in every table that a living customer can have one in. */
async function customerWithEverything() {
  const offer = { description: "A free scone", cost: 100 };
  const shop = await openShopWithFiles(world, { settings: { campaigns: { return: { offer } } } });
  await shop.import(csv("phone,date", `${phone(5)},2026-02-20`));
  const { customerId: id } = await shop.visit(phone(0), { at: "2026-02-13" });
  await shop.owner.ok("POST", `/v1/customers/${id}/merge`, { otherId: (await shop.customer(phone(5))).id });
  await shop.regulars([phone(0)]);
  await shop.tablet.ok("POST", "/v1/cards/opening-balance", { id: "paper", phone: phone(0), stamps: 3 });
  await shop.goLive();
  world.twilio.reply(phone(0), "See you soon", ACCOUNT.from);
  await world.runTo("2026-05-25 12:00");
  await world.app.db.stale.create({ data: { storeId: shop.id, customerId: id } });
  const counts = await countRows(id);
  expect(Object.keys(counts).filter((table) => counts[table] === 0)).toEqual(["Erasure"]);
  return { shop, id, counts };
}

test("every table that points at a customer says what a merge, an erasure and an export do with it", async () => {
  const pointing = await query(`
    SELECT table_name AS name FROM information_schema.columns WHERE table_schema = current_schema() AND column_name = 'customerId'
    UNION SELECT relname FROM pg_constraint JOIN pg_class c ON c.oid = conrelid WHERE confrelid = '"Customer"'::regclass`);
  expect(pointing.map(({ name }) => name).sort()).toEqual(Object.keys(CUSTOMER_TABLES).sort());
});

test("a merge moves the rows that it should, an export shows them, and an erasure leaves none", async () => {
  const { shop, id, counts } = await customerWithEverything();
  const exported = await shop.owner.ok("GET", `/v1/customers/${id}/export`);
  for (const [table, { export: shown }] of Object.entries(CUSTOMER_TABLES)) {
    if (shown.leftOut) continue;
    const part = [exported[shown.in] ?? []].flat().filter(({ type }) => type === shown.type);
    expect(part.length, table).toBe(counts[table]);
  }

  const { customerId: kept } = await shop.visit(phone(1));
  await shop.owner.ok("POST", `/v1/customers/${kept}/merge`, { otherId: id, keep: { phone: phone(1) } });
  const merged = await countRows(kept);
  for (const table of tablesWhere(({ merge }) => merge === "move")) {
    expect(merged[table], table).toBeGreaterThanOrEqual(counts[table]);
  }

  await shop.owner.ok("DELETE", `/v1/customers/${kept}`);
  const left = await countRows(kept);
  expect(Object.keys(left).filter((table) => left[table] > 0)).toEqual(
    tablesWhere(({ erasure }) => erasure === "keep"),
  );
  for (const table of Object.keys(CUSTOMER_TABLES)) {
    expect(JSON.stringify(await query(`SELECT * FROM "${table}"`)), table).not.toMatch(/202555010\d|See you soon/);
  }
});

test("rows that are inserted in bulk get the defaults of the columns that they leave out", async () => {
  const { id: storeId } = await world.openShop();
  const customer = { storeId, createdAt: new Date(0) };
  await insertRows(world.app.db, "Customer", [
    { ...customer, name: "Plain" },
    { ...customer, name: "Failing", failedTexts: 2 },
    { ...customer, name: "Unsaid", failedTexts: undefined },
  ]);
  expect(await query(`SELECT name, "failedTexts" FROM "Customer" ORDER BY name`)).toEqual([
    { name: "Failing", failedTexts: 2 },
    { name: "Plain", failedTexts: 0 },
    { name: "Unsaid", failedTexts: 0 },
  ]);
});
