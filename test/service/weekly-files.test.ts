import { expect, test } from "vitest";
import { parseDay } from "../../src/model/day.js";
import { dateOf, openWeeklyShop, weeklyVisits } from "../support/weekly-shop.js";
import { local, phone, useWorld } from "../support/world.js";

const world = useWorld();

const CUSTOMERS = 21;
/** The first three come for the last time in the week of 27 April, and so turn dormant about ten days later. */
const visits = (from, to) =>
  weeklyVisits(CUSTOMERS, from, to, (customer, date) => customer >= 3 || date < "2026-05-04");
const LAPSED = [0, 1, 2].map(phone);
const weekBefore = (monday) => visits(dateOf(monday, -7), dateOf(monday, -1));
const texted = async (shop) => Object.keys(await shop.texts()).sort();

/** It is Monday 4 May, and the first file goes up to the day before. */
async function afterFirstLoad(settings?) {
  world.clock.set(local("2026-05-04 09:00"));
  const shop = await openWeeklyShop(world, settings);
  await shop.load(visits("2026-02-23", "2026-05-03"));
  return shop;
}

async function onMonday(shop, monday, file = weekBefore(monday)) {
  await world.jumpTo(`${monday} 09:00`);
  const imported = await shop.load(file);
  await world.runTo(`${monday} 12:00`);
  return imported;
}

test("a weekly file brings the texts of its week, and every report says how far the data goes", async () => {
  const shop = await afterFirstLoad();
  await onMonday(shop, "2026-05-11");
  await world.jumpTo("2026-05-17 12:00");
  const dataThrough = "2026-05-10";
  expect(await shop.today()).toMatchObject({ dataThrough, closureQuestion: null });
  expect(await shop.owner.ok("GET", "/v1/coverage")).toEqual({ dataThrough });
  expect(await shop.owner.ok("GET", "/v1/results")).toMatchObject({ dataThrough });
  expect(await shop.owner.ok("POST", "/v1/churn", {})).toMatchObject({ dataThrough });
  const digest = await shop.owner.ok("GET", "/v1/digests/current");
  expect(digest).toMatchObject({ dataThrough, from: "2026-05-04", to: dataThrough, visits: 18, visitsBefore: 21 });
  expect(digest.view.sections[0].lines[0]).toContain("up to May 10, 2026");

  await onMonday(shop, "2026-05-18");
  expect([await texted(shop), await shop.dormant()]).toEqual([LAPSED, 3]);
  expect((await shop.row()).shutDays).toEqual([]);
});

test("the digest waits for Monday's file, but no longer than a day", async () => {
  const shop = await afterFirstLoad();
  const digests = async () => (await shop.owner.ok("GET", "/v1/digests")).map(({ to, visits }) => [to, visits]);
  await world.jumpTo("2026-05-11 08:00");
  expect(await digests()).toEqual([]);
  await onMonday(shop, "2026-05-11");
  expect(await digests()).toEqual([["2026-05-10", 18]]);
  await world.jumpTo("2026-05-19 05:30");
  expect(await digests()).toHaveLength(1);
  await world.runTo("2026-05-19 06:30");
  expect(await digests()).toEqual(Array(2).fill(["2026-05-10", 18]));
});

test("when the files stop nobody slips or is texted, and a late one sets off only its last month", async () => {
  const shop = await afterFirstLoad({
    campaigns: { return: { on: false }, "win-back": { on: true }, reward: { on: true } },
  });
  await onMonday(shop, "2026-05-11");
  const before = await shop.today();
  const { forecast } = await shop.customer(phone(9));
  await world.jumpTo("2026-09-14 12:00");
  expect(await shop.today()).toMatchObject({ states: before.states, dataThrough: "2026-05-10", closureQuestion: null });
  const later = await shop.customer(phone(9));
  expect(later.forecast.active).toBeCloseTo(forecast.active, 5);
  expect(later.texting.whyNot[0].code).toBe("files-stopped");

  const sent = await shop.texts();
  const catchUp = visits("2026-05-11", "2026-09-13").filter(
    (visit) => visit.phone !== phone(5) || visit.date < "2026-08-20",
  );
  await onMonday(shop, "2026-09-14", catchUp);
  await world.runTo("2026-09-14 14:00");
  expect(await shop.texts()).toEqual({ ...sent, [phone(5)]: "2026-09-14" });
});

test("a text that the cap holds back waits for the file that shows them still away", async () => {
  const shop = await afterFirstLoad({ campaigns: {} });
  await world.runTo("2026-05-10 18:00");
  await onMonday(shop, "2026-05-11");
  await onMonday(shop, "2026-05-18");
  expect((await shop.customer(phone(0))).texting.whyNot[1].code).toBe("awaiting-file");
  await world.jumpTo("2026-05-23 12:00");
  await onMonday(shop, "2026-05-25", [...weekBefore("2026-05-25"), { phone: phone(0), date: "2026-05-19" }]);
  // That Monday is a public holiday.
  await world.runTo("2026-05-26 12:00");
  expect(await texted(shop)).toEqual(LAPSED.slice(1));
});

test("older history cancels no text, and an undone file can be replaced by the right one", async () => {
  const shop = await afterFirstLoad();
  await onMonday(shop, "2026-05-11");
  const sent = await texted(shop);
  await world.jumpTo("2026-05-18 11:00");
  const wrong = await shop.load(weekBefore("2026-05-18").slice(-2));
  await world.runTo("2026-05-18 11:30");
  await shop.undo(wrong.id);
  await world.runTo("2026-05-18 13:00");
  expect([await texted(shop), (await shop.today()).dataThrough]).toEqual([sent, "2026-05-10"]);

  await shop.load(weekBefore("2026-05-18"));
  await shop.load(visits("2026-01-05", "2026-02-22"));
  await world.runTo("2026-05-18 15:00");
  expect([await texted(shop), (await shop.today()).dataThrough]).toEqual([LAPSED, "2026-05-17"]);
});

test("a tablet takes over from one import, and the days between them are neither absence nor a closure", async () => {
  const shop = await afterFirstLoad();
  await world.jumpTo("2026-06-01 18:00");
  await shop.post(visits("2026-06-01", "2026-06-01"));
  await world.jumpTo("2026-06-02 12:00");
  expect(await shop.today()).toMatchObject({
    dataThrough: null,
    closureQuestion: null,
    states: { dormant: 0, returned: 0 },
  });
  expect((await shop.row()).missingDays).toHaveLength(28);

  for (const sunday of ["2026-06-07", "2026-06-14"]) {
    world.clock.set(local(`${sunday} 18:00`));
    await shop.post(visits(dateOf(sunday, -6), sunday));
    await world.jumpTo(`${dateOf(sunday, 1)} 12:00`);
  }
  expect(await texted(shop)).toEqual(LAPSED);
});

test("beside a tablet, only those who never stamp wait for the files, until it sees most of the trade", async () => {
  const shop = await afterFirstLoad();
  const stamps = ({ phone: number }) => number === phone(0) || number >= phone(14);
  const week = async (monday, posted = stamps) => {
    world.clock.set(local(`${dateOf(monday, -1)} 18:00`));
    await shop.post(weekBefore(monday).filter(posted));
  };
  await shop.post([{ phone: phone(0), date: "2026-05-04" }]);
  await week("2026-05-11");
  await onMonday(shop, "2026-05-11");
  const sent = await texted(shop);
  for (const monday of ["2026-05-18", "2026-05-25", "2026-06-01"]) {
    await week(monday);
    await world.jumpTo(`${monday} 12:00`);
  }
  expect(await texted(shop)).toEqual([phone(0), ...sent]);
  expect(await shop.today()).toMatchObject({ dataThrough: "2026-05-10", states: { dormant: 1 + sent.length } });

  for (const monday of ["2026-06-08", "2026-06-15"]) await week(monday, () => true);
  await world.jumpTo("2026-06-15 12:00");
  expect(await shop.today()).toMatchObject({ dataThrough: null, states: { dormant: 3 } });
  expect(await texted(shop)).toEqual([phone(0), ...sent]);
});

test("a log that ended years ago says so, and its customers have gone", async () => {
  const shop = await openWeeklyShop(world);
  await shop.load(visits("2023-02-27", "2023-05-07"));
  await world.runTo("2026-05-02 12:00");
  expect(await shop.today()).toMatchObject({ dataThrough: "2023-05-07", states: { churned: CUSTOMERS } });
  expect(await texted(shop)).toEqual([]);
});

test("a membership can end on a day that no file has reached", async () => {
  const shop = await afterFirstLoad();
  await world.jumpTo("2026-05-30 12:00");
  const { id } = await shop.customer(phone(9));
  await shop.owner.ok("PATCH", `/v1/customers/${id}`, { left: true });
  await world.stepper.drain();
  const last = await world.app.db.transition.findFirst({ where: { customerId: id }, orderBy: { id: "desc" } });
  expect(last).toMatchObject({ from: "retained", to: "left", day: parseDay("2026-05-30") });
});
