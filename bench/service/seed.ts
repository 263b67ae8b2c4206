import { historyChanged } from "../../src/forecast/start-day.js";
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
      WITH given AS (SELECT * FROM ${records(rows, "phone text, days int[], consents boolean")}),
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
  await app.queues.add("schedule", "maintain", {});
  await stepper.drain();
  await stepper.stop();
  await app.database.pool.query("VACUUM ANALYZE");
  await app.database.pool.query("CHECKPOINT");
  return created;
}
