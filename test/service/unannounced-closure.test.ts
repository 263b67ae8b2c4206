import { expect, test } from "vitest";
import { dateOf, openWeeklyShop, weeklyVisits } from "../support/weekly-shop.js";
import { local, phone, useWorld } from "../support/world.js";

const world = useWorld();

const CUSTOMERS = 28;
const WINTER = { from: "2026-11-01", to: "2027-02-28" };
const answer = (shop, wasShut, from = WINTER.from) => shop.owner("POST", "/v1/closures/answer", { from, wasShut });

async function shutForWinter(settings = {}) {
  world.clock.set(local("2026-10-31 18:00"));
  const shop = await openWeeklyShop(world, { campaigns: {}, ...settings });
  await shop.post(weeklyVisits(CUSTOMERS, "2026-08-17", "2026-10-31"));
  return shop;
}

async function stampOn(date, shops, visits) {
  await world.jumpTo(`${date} 09:00`);
  world.clock.set(local(`${date} 18:00`));
  for (const shop of shops) await shop.post(visits ?? weeklyVisits(CUSTOMERS, date, date));
}

test.each(["default", "classic"])("a winter with stray stamps is as if declared, with the %s model", async (model) => {
  const shops = [await shutForWinter({ model }), await shutForWinter({ model, closures: [WINTER] })];
  const [shop, twin] = shops;
  for (const date of ["2027-01-12", "2027-01-20"]) {
    await stampOn(date, shops, [{ phone: phone(0), date }]);
    await world.jumpTo(`${dateOf(date, 1)} 12:00`);
  }
  expect(await shop.today()).toMatchObject({
    closureQuestion: { from: WINTER.from, to: "2027-01-20", isOngoing: true },
    expected: { visitors: 0 },
  });
  expect([await shop.outbox(), await shop.dormant()]).toEqual([[], 0]);

  for (const date of ["2027-03-01", "2027-03-02"]) await stampOn(date, shops);
  await world.jumpTo("2027-03-03 12:00");
  const [ours, theirs] = [await shop.today(), await twin.today()];
  expect(ours).toMatchObject({ states: theirs.states, closureQuestion: { ...WINTER, isOngoing: false } });
  expect(theirs.closureQuestion).toBeNull();
  expect([await shop.texts("return"), await shop.texts()]).toEqual([await twin.texts("return"), {}]);

  // Long after it has left the recent months, it still stretches nobody's cycle.
  world.clock.set(local("2027-07-04 18:00"));
  await shop.post(weeklyVisits(CUSTOMERS, "2027-03-03", "2027-07-04"));
  await world.jumpTo("2027-07-05 05:00");
  expect((await shop.row()).shutDays).toHaveLength(120);
  expect((await shop.today()).closureQuestion).toBeNull();
});

test("those who slipped before the closure was noticed are put back", async () => {
  const shop = await openWeeklyShop(world);
  await shop.post(weeklyVisits(CUSTOMERS, "2026-02-02", "2026-04-15"));
  expect(await shop.dormant()).toBe(CUSTOMERS);
  await world.jumpTo("2026-05-02 12:00");
  expect([await shop.dormant(), await shop.texts()]).toEqual([0, {}]);
});

test("the digest asks too, and yes declares the closure; the rest of it is asked about on reopening", async () => {
  const shop = await shutForWinter();
  await world.jumpTo("2026-11-16 12:00");
  const [digest] = await shop.owner.ok("GET", "/v1/digests");
  expect(digest.view.sections[0]).toMatchObject({
    title: "Were you shut?",
    lines: [expect.stringContaining("Nov 1 to Nov 15")],
  });
  expect((await answer(shop, true, "2026-11-02")).status).toBe(404);
  expect((await answer(shop, true)).status).toBe(204);
  expect((await answer(shop, true)).status).toBe(404);
  expect((await shop.owner.ok("GET", "/v1/store")).settings.closures).toEqual([
    { from: WINTER.from, to: "2026-11-15" },
  ]);

  await world.jumpTo("2026-12-15 12:00");
  expect([(await shop.today()).closureQuestion, await shop.dormant(), await shop.outbox()]).toEqual([null, 0, []]);
  await stampOn("2027-03-01", [shop]);
  await world.jumpTo("2027-03-02 12:00");
  expect((await shop.today()).closureQuestion).toEqual({ from: "2026-11-16", to: WINTER.to, isOngoing: false });
});

test("no counts the days as absence from then on, in the fit too, and sets off no wave", async () => {
  const shop = await shutForWinter();
  await world.jumpTo("2026-11-16 12:00");
  await answer(shop, false);
  await world.jumpTo("2026-11-17 12:00");
  expect([await shop.dormant(), await shop.texts()]).toEqual([CUSTOMERS, {}]);
  await stampOn("2026-11-30", [shop]);
  await world.jumpTo("2026-12-08 12:00");
  const { shutDays, openDays, model } = await shop.row();
  expect([openDays.length, shutDays.filter((day) => openDays.includes(day)), model.closedDays]).toEqual([29, [], []]);
});
