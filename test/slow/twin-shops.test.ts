import { expect, test } from "vitest";
import { parseDay } from "../../src/model/day.js";
import { dateOf, openWeeklyShop, weeklyVisits } from "../support/weekly-shop.js";
import { local, phone, useWorld } from "../support/world.js";

const world = useWorld();

test("a shop that imports each Monday gets the overdue texts of one that posts, up to a week later", async () => {
  // From the third week on, one more of the first 17 stops coming every five days.
  const comes = (customer, date) => customer >= 17 || date < dateOf("2026-05-18", 5 * customer);
  const visits = (from, to = from) => weeklyVisits(60, from, to, comes);
  world.clock.set(local("2026-05-04 09:00"));
  const [live, weekly] = [
    await openWeeklyShop(world, { campaigns: {} }),
    await openWeeklyShop(world, { campaigns: {} }),
  ];
  await live.post(visits("2026-02-09", "2026-05-03"));
  await weekly.load(visits("2026-02-09", "2026-05-03"));
  for (let day = 0; day <= 20 * 7; day++) {
    const date = dateOf("2026-05-04", day);
    await world.runTo(`${date} 09:00`);
    if (day > 0 && day % 7 === 0) await weekly.load(visits(dateOf(date, -7), dateOf(date, -1)));
    await world.runTo(`${date} 18:00`);
    await live.post(visits(date));
  }

  const [onTime, late] = [await live.texts(), await weekly.texts()];
  const delays = Object.keys(onTime).map((number) => parseDay(late[number]) - parseDay(onTime[number]));
  expect(Object.keys(onTime)).toHaveLength(17);
  expect(Object.keys(late).sort()).toEqual(Object.keys(onTime).sort());
  // A public holiday on the Monday adds a day.
  expect(Math.max(...delays)).toBeLessThanOrEqual(8);
  const weeks = async (shop) => (await shop.owner.ok("GET", "/v1/digests")).map(({ to, visits }) => [to, visits]);
  expect(await weeks(weekly)).toEqual(await weeks(live));
});

test("a shop that shuts for the winter without saying so fares as one that said so", async () => {
  const winter = { from: "2026-11-01", to: "2027-02-28" };
  const visits = (date) =>
    date === "2027-01-12"
      ? [{ phone: phone(0), date }]
      : weeklyVisits(80, date, date, (customer) => date > winter.to && customer >= 5);
  world.clock.set(local("2026-10-31 18:00"));
  const [silent, declared] = [
    await openWeeklyShop(world, { campaigns: {} }),
    await openWeeklyShop(world, { campaigns: {}, closures: [winter] }),
  ];
  for (const shop of [silent, declared]) await shop.post(weeklyVisits(80, "2026-07-06", "2026-10-31"));
  for (let day = 0; day < 150; day++) {
    const date = dateOf(winter.from, day);
    await world.runTo(`${date} 18:00`);
    for (const shop of [silent, declared]) await shop.post(visits(date));
    // The silent shop is known to have reopened only on the next morning.
    if (date !== dateOf(winter.to, 1) && date >= "2026-11-06")
      expect(await silent.dormant(), date).toBe(await declared.dormant());
  }

  const whileSeenShut = { gte: new Date(local("2026-11-06 04:00")), lt: new Date(local("2027-03-01 04:00")) };
  expect(await world.app.db.message.count({ where: { status: "preview", at: whileSeenShut } })).toBe(0);
  const neverCameBack = [0, 1, 2, 3, 4].map(phone);
  for (const shop of [silent, declared]) expect(Object.keys(await shop.texts()).sort()).toEqual(neverCameBack);
});
