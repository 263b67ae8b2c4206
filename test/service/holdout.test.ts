import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { lotOf } from "../../src/campaigns/holdout.js";
import { changeStore, getStore } from "../../src/stores/store.js";
import { FRIDAYS, local, phone, useWorld } from "../support/world.js";

const world = useWorld();

const EVERYONE = Array.from({ length: 120 }, (_, index) => phone(index));
const results = (shop) => shop.owner.ok("GET", "/v1/results");

/** A sandbox, where previews count as texts, with lots that are the same in every run. */
async function openShop(holdoutPercent, numbers = EVERYONE) {
  const shop = await world.openShop({ settings: { holdoutPercent, campaigns: { overdue: { on: false } } } });
  await changeStore(world.app, shop.id, { sandbox: true, salt: "holdout" });
  await shop.regulars(numbers, FRIDAYS.slice(-5));
  return shop;
}

/** The numbers in each group, going by what the sender did on that day. */
async function textsOn(day) {
  await world.jumpTo(`${day} 10:00`);
  const texts = await world.app.db.message.findMany({
    where: { marketing: true, at: new Date(local(`${day} 10:00`)) },
  });
  const numbers = (status) => texts.flatMap((text) => (text.status === status ? text.address : []));
  return { texted: numbers("preview"), heldOut: numbers("held_out") };
}

/** Everyone comes on these Fridays, and the texted on one more day. */
async function visits(shop, texted, fridays, extraDay) {
  world.clock.set(local(`${fridays.at(-1)} 18:00`));
  await shop.regulars(EVERYONE, fridays);
  await shop.regulars(texted, [extraDay]);
}

const MAY = ["2026-05-08", "2026-05-15", "2026-05-22", "2026-05-29", "2026-06-05"];
const JUNE = ["2026-06-12", "2026-06-19", "2026-06-26", "2026-07-03", "2026-07-10"];

test("a change of share keeps the results so far, and adds those of a new draw to them", async () => {
  const shop = await openShop(50);
  const first = await textsOn("2026-05-07");
  await visits(shop, first.texted, MAY, "2026-05-09");
  await world.jumpTo("2026-06-06 09:00");
  const before = await results(shop);
  expect(before).toMatchObject({ texted: first.texted.length, heldOut: first.heldOut.length });
  expect(before.lift.value).toBeCloseTo(0.2);

  await shop.set({ holdoutPercent: 30 });
  const preview = await shop.owner.ok("POST", "/v1/campaigns/return/preview", {});
  const second = await textsOn("2026-06-11");
  expect(second.texted.length + second.heldOut.length).toBe(120);
  expect(Math.abs(second.heldOut.length - 36)).toBeLessThan(13);
  expect(preview).toMatchObject({ texts: second.texted.length, heldOut: second.heldOut.length });
  for (const number of EVERYONE.slice(0, 12))
    expect((await shop.customer(number)).texting.heldOut).toBe(second.heldOut.includes(number));
  expect(await results(shop)).toEqual({ ...before, waiting: 120 });

  await visits(shop, second.texted, JUNE, "2026-06-13");
  await world.jumpTo("2026-07-11 09:00");
  const after = await results(shop);
  expect(after.extraVisits.value).toBeCloseTo(first.texted.length + second.texted.length, 0);
  expect(after.lift.value).toBeCloseTo(0.2);

  await shop.set({ holdoutPercent: 0 });
  expect((await textsOn("2026-07-16")).texted).toHaveLength(120);
  expect(await results(shop)).toMatchObject({ lift: after.lift, heldOut: after.heldOut });
});

test("a change that no text has seen, or that only previews have, leaves the groups as they were", async () => {
  const shop = await openShop(50, EVERYONE.slice(0, 4));
  const rounds = async () => (await getStore(world.app, shop.id)).row.holdoutRounds;
  await textsOn("2026-05-07");
  await shop.set({ holdoutPercent: 5 });
  expect(await rounds()).toMatchObject([{ percent: 50 }]);
  await shop.set({ holdoutPercent: 0 });
  await shop.set({ holdoutPercent: 50 });
  expect(await rounds()).toEqual([]);

  await changeStore(world.app, shop.id, { sandbox: false });
  await shop.set({ holdoutPercent: 10 });
  expect(await rounds()).toEqual([]);
  expect(await results(shop)).toMatchObject({ texted: 0, heldOut: 0, waiting: 0 });
});

test("two who each had a lot count in neither group once merged, and one who had none changes nothing", async () => {
  const shop = await openShop(50, EVERYONE.slice(0, 20));
  const { texted, heldOut } = await textsOn("2026-05-07");
  await shop.visit(phone(50));
  for (const [kept, other] of [
    [heldOut[0], texted[0]],
    [texted[1], texted[2]],
    [heldOut[1], phone(50)],
  ]) {
    const [{ id }, { id: otherId }] = [await shop.customer(kept), await shop.customer(other)];
    await shop.owner.ok("POST", `/v1/customers/${id}/merge`, { otherId });
  }
  await world.jumpTo("2026-06-06 09:00");
  expect(await results(shop)).toMatchObject({ texted: texted.length - 3, heldOut: heldOut.length - 1 });
});

test.each([
  ["kept", 50],
  ["lowered", 30],
])("in a store whose share the first release %s, only those who stayed in one group count", async (_, share) => {
  const { db, database } = world.app;
  const shop = await openShop(50);
  const { texted } = await textsOn("2026-05-07");
  // That release changed the setting and nothing else.
  const store = await getStore(world.app, shop.id);
  await changeStore(world.app, shop.id, { settings: { ...store.settings, holdoutPercent: share } });
  await visits(shop, texted, MAY, "2026-05-09");
  await textsOn("2026-06-11");
  await database.pool.query(`UPDATE "Message" SET baseline = baseline - 'round' - 'drawnFor'`);

  const folder = readdirSync("prisma/migrations").find((name) => name.endsWith("_holdout_rounds"));
  const migration = readFileSync(`prisma/migrations/${folder}/migration.sql`, "utf8");
  await database.pool.query(migration.slice(migration.indexOf("WITH lots")));
  await changeStore(world.app, shop.id, {});
  expect((await getStore(world.app, shop.id)).row.holdoutRounds).toHaveLength(share === 50 ? 0 : 1);
  const stayed = (await db.customer.findMany()).filter(({ id }) => lotOf(store, id, 0) / 2 ** 32 < share / 100);
  const report = await results(shop);
  expect(report).toMatchObject({ texted: texted.length, heldOut: stayed.length });
  expect(report.lift.value).toBeCloseTo(0.2);
});
