import { formatDay, parseDay } from "../../src/model/day.js";
import { csv, openShopWithFiles } from "./uploads.js";
import { local, phone } from "./world.js";

export const dateOf = (date, daysLater) => formatDay(parseDay(date) + daysLater);

/** Each of these customers comes once a week, on a weekday of their own, on the dates that `comes` allows. */
export function weeklyVisits(customers, from, to, comes = (_customer, _date) => true) {
  const visits = [];
  for (let day = parseDay(from); day <= parseDay(to); day++) {
    for (let customer = day % 7; customer < customers; customer += 7) {
      if (comes(customer, formatDay(day))) visits.push({ phone: phone(customer), date: formatDay(day) });
    }
  }
  return visits;
}

/** A shop that takes such visits from a tablet or from a file. Everyone agrees to texts, and only `overdue` is on. */
export async function openWeeklyShop(world, settings = {}) {
  const shop = await openShopWithFiles(world, { settings: { campaigns: { return: { on: false } }, ...settings } });
  const { db } = world.app;
  const storeId = shop.id;
  return {
    ...shop,
    async post(visits) {
      if (visits.length === 0) return;
      const posted = visits.map(({ phone, date }) => ({ id: phone + date, phone, at: date, smsConsent: true }));
      for (let start = 0; start < posted.length; start += 1000)
        await shop.tablet.ok("POST", "/v1/visits/batch", { visits: posted.slice(start, start + 1000) });
      await db.consentEvent.updateMany({ where: { storeId }, data: { confirmAt: null } });
      await world.stepper.drain();
    },
    async load(visits) {
      const file = csv(
        "phone,date,agreed",
        visits.map(({ phone, date }) => `${phone},${date},yes`),
      );
      const imported = await shop.import(file, { consentColumn: "agreed" });
      await world.stepper.jumpTo(world.clock.now());
      return imported;
    },
    today: () => shop.owner.ok("GET", "/v1/today"),
    row: () => db.store.findUnique({ where: { id: storeId } }),
    dormant: () => db.forecast.count({ where: { storeId, state: "dormant" } }),
    /** The day of each text of this kind, by number. */
    async texts(kind = "overdue", since = "2000-01-01") {
      const where = { storeId, kind, status: "preview", at: { gte: new Date(local(`${since} 00:00`)) } };
      return Object.fromEntries(
        (await db.message.findMany({ where })).map(({ address, at }) => [
          address,
          formatDay(Math.floor(at / 86_400_000)),
        ]),
      );
    },
  };
}
