import { historyChanged } from "../../src/forecast/stale-marks.js";
import { simulateShop } from "../../src/model/simulate.js";
import type { App } from "../../src/platform/app.js";
import { ManualClock } from "../../src/platform/clock.js";
import { records, sql } from "../../src/platform/database/sql.js";
import { type CreatedStore, createStore } from "../../src/stores/create-store.js";
import { changeStore, getStore } from "../../src/stores/store.js";
import { Stepper } from "../../workers/stepper.js";

const PAGE = 2000;
const DAYS = 365;

export const NEW_STORE = { name: "Corner Cafe", zone: "America/New_York", country: "US" };

export const phoneOf = (index: number): string => `+1202${2_000_000 + index}`;

/** A café with a simulated year behind it, every other customer consenting, its model fitted and its forecasts fresh. */
export async function seedCafe(app: App, customers: number): Promise<CreatedStore> {
  const created = await createStore(app, { ...NEW_STORE, settings: { trade: "cafe" } });
  const store = await getStore(app, created.id);
  const start = store.dayAt(app.clock.now()) - DAYS;
  const shop = simulateShop({ trade: "cafe", customers, days: DAYS, start, seed: 7 });
  for (let first = 0; first < customers; first += PAGE) {
    const rows = shop.customers
      .slice(first, first + PAGE)
      .map(({ days }, index) => ({ phone: phoneOf(first + index), days, consents: index % 2 === 0 }));
    await app.db.$executeRaw(sql`
      WITH given AS (SELECT * FROM ${records(rows, { phone: "text", days: "int[]", consents: "boolean" })}),
      added AS (
        INSERT INTO "Customer" ("storeId", phone, "createdAt", "consentAt")
        SELECT ${store.id}::uuid, phone, 'epoch', CASE WHEN consents THEN timestamp 'epoch' END FROM given RETURNING id, phone
      )
      INSERT INTO "Visit" ("storeId", key, "customerId", at, day, amount, stamps)
      SELECT ${store.id}::uuid, concat(id, ' ', day), id, timestamp '1970-01-01 18:00' + day * interval '1 day', day, 450, 1
      FROM added JOIN given USING (phone), unnest(days) day`);
  }
  await changeStore(app, store.id, historyChanged(store, app.clock.now()));
  await app.database.pool.query("ANALYZE");
  // The fit, the day's texts and the daily backup are out of the way before anything is timed.
  const stepper = new Stepper(app, new ManualClock(0));
  await stepper.jumpTo(app.clock.now());
  await app.queues.add({ queue: "schedule", name: "maintain" });
  await stepper.drain();
  await stepper.stop();
  await app.database.pool.query("VACUUM ANALYZE");
  await app.database.pool.query("CHECKPOINT");
  return created;
}

/** Ten weekly visits for each customer, and a forecast with a state change and a text to come. */
export async function addWeeklyStore(app: App, customers: number): Promise<string> {
  const { id } = await createStore(app, { ...NEW_STORE, settings: { monthlyBudget: customers } });
  const today = (await getStore(app, id)).dayAt(app.clock.now());
  await app.db.$transaction([
    // Skips the foreign keys' checks, which are most of the time that seeding takes.
    app.db.$executeRaw`SET LOCAL session_replication_role = replica`,
    app.db.$executeRaw`
      WITH added AS (
        INSERT INTO "Customer" ("storeId", phone, "createdAt", "consentAt")
        SELECT ${id}::uuid, '+1202' || (2000000 + n), 'epoch', 'epoch' FROM generate_series(0, ${customers - 1}::int) n
        RETURNING id, "storeId", ${today}::int - 1 - id % 7 AS last
      ), visited AS (
        INSERT INTO "Visit" ("storeId", key, "customerId", at, day, amount, stamps)
        SELECT "storeId", concat(id, ' ', week), id, 'epoch', last - 7 * week, 450, 1 FROM generate_series(0, 9) week, added
      )
      INSERT INTO "Forecast" ("customerId", "storeId", revision, "computedOn", "visitDays", "firstVisitDay", "lastVisitDay",
        spend, "cycleDays", "cycleLow", "cycleHigh", eligible, "windowFrom", "windowTo", active, "expectedVisits",
        "valueAtStake", "forecastFrom", "nextVisitByDay", state, "stateSince", "reviewAt", "textCampaign", "textDueAt", "textWorth")
      SELECT id, "storeId", 1, last, 10, last - 63, last, 4500, 7, 6, 8, true, last + 5, last + 9, 0.9, 10, id % 5000, last + 1,
        array_fill(3000, '{28}'), 'retained', last - 56, timestamp 'epoch' + (last + 11) * interval '1 day', 'return',
        timestamp 'epoch' + (last + 9) * interval '1 day', 1
      FROM added`,
  ]);
  return id;
}
