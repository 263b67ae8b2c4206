import { setTimeout as pause } from "node:timers/promises";
import { wakeUpsQueued } from "../../src/forecast/stale.js";
import { historyChanged } from "../../src/forecast/start-day.js";
import type { App } from "../../src/platform/app.js";
import { ManualClock } from "../../src/platform/clock.js";
import { createStore } from "../../src/stores/create-store.js";
import { changeStore, getStore } from "../../src/stores/store.js";
import { recordVisit } from "../../src/visits/record-visit.js";
import { checkVisit } from "../../src/visits/visit.js";
import { Stepper } from "../../workers/stepper.js";
import { tick } from "../../workers/tick.js";
import { medianMilliseconds, millisecondsOf, note, quantile } from "./measure.js";
import { NEW_STORE, phoneOf } from "./seed.js";
import { withApp, withStorage } from "./storage.js";

const CUSTOMERS_EACH = 1000;
const BIG_STORE_CUSTOMERS = 100_000;
const RUNS = 300;
const NOW = Date.parse("2026-05-01T18:30:00-04:00");

/** Ten weekly visits for each customer, and a forecast with a state change and a text to come. */
async function addStore(app: App, customers: number): Promise<string> {
  const { id } = await createStore(app, NEW_STORE);
  const today = (await getStore(app, id)).dayAt(NOW);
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
        array_fill(0.03, '{28}'), 'retained', last - 56, timestamp 'epoch' + (last + 11) * interval '1 day', 'return',
        timestamp 'epoch' + (last + 9) * interval '1 day', 1
      FROM added`,
  ]);
  return id;
}

async function visit(app: App, storeId: string, run: number): Promise<number> {
  const posted = { id: `${performance.now()}`, phone: phoneOf((run * 37) % CUSTOMERS_EACH) };
  return (await recordVisit(app, checkVisit(posted, await getStore(app, storeId), null, NOW))).customerId;
}

async function costs(app: App, stepper: Stepper, stores: string[]): Promise<{ visitMs: number; idleTickMs: number }> {
  await app.database.pool.query("VACUUM ANALYZE");
  await app.database.pool.query("CHECKPOINT");
  const visitOne = (run: number): Promise<void> =>
    visit(app, stores[run % stores.length], run).then(() => stepper.drain());
  // A running service has seen each of its stores before.
  for (let run = 0; run < Math.max(RUNS, stores.length); run++) await visitOne(run);
  return {
    visitMs: await medianMilliseconds(RUNS, (run) => visitOne(RUNS + run * 3)),
    idleTickMs: await medianMilliseconds(RUNS, () => tick(app)),
  };
}

/** How long other stores' visits take to be forecast while one big store is refitted and every customer redone. */
async function besideBigStore(app: App, stepper: Stepper, stores: string[]): Promise<object> {
  const big = await getStore(app, await addStore(app, BIG_STORE_CUSTOMERS));
  await changeStore(app, big.id, historyChanged(big, NOW));
  let isBusy = true;
  const rebuilding = millisecondsOf(() => stepper.jumpTo(NOW)).finally(() => {
    isBusy = false;
  });
  const waits: number[] = [];
  for (let run = 0; isBusy; run++) {
    const untilFresh = async (): Promise<void> => {
      const customerId = await visit(app, stores[run % stores.length], run + 1);
      await wakeUpsQueued(app);
      while (await app.db.stale.findUnique({ where: { customerId } }));
    };
    waits.push(await millisecondsOf(untilFresh));
    await pause(100);
  }
  return {
    bigStoreSeconds: (await rebuilding) / 1000,
    othersFreshMedianMs: quantile(waits, 0.5),
    othersFreshP99Ms: quantile(waits, 0.99),
  };
}

/** The same visit and the same idle tick at ten stores and at a thousand, on PostgreSQL and Redis. */
export function scale(): Promise<object> {
  const clock = new ManualClock(NOW);
  const measure = async (app: App): Promise<object> => {
    const stepper = new Stepper(app, clock);
    const stores: string[] = [];
    const growTo = async (count: number): Promise<void> => {
      while (stores.length < count) {
        stores.push(...(await Promise.all([1, 2].map(() => addStore(app, CUSTOMERS_EACH)))));
        if (stores.length % 100 === 0) note(`${stores.length} stores`);
      }
    };
    try {
      await growTo(10);
      const small = await costs(app, stepper, stores);
      await growTo(1000);
      const large = await costs(app, stepper, stores);
      const growth = { visit: large.visitMs / small.visitMs, idleTick: large.idleTickMs / small.idleTickMs };
      return {
        tenStores: small,
        thousandStores: large,
        growth,
        besideBigStore: await besideBigStore(app, stepper, stores),
      };
    } finally {
      await stepper.stop();
    }
  };
  return withStorage("servers", (env) => withApp(env, measure, clock));
}
