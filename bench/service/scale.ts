import { tick } from "../../src/operations/due-work.js";
import type { App } from "../../src/platform/app.js";
import { ManualClock } from "../../src/platform/clock.js";
import { getStore } from "../../src/stores/store.js";
import { checkVisit } from "../../src/visits/posted-visit.js";
import { recordVisit } from "../../src/visits/record-visit.js";
import { local } from "../../test/support/calendar.js";
import { startFakeTwilio } from "../../test/support/fake-twilio.js";
import { Stepper } from "../../workers/stepper.js";
import { medianMilliseconds, note } from "./measure.js";
import { besideHeavyWork } from "./neighbours.js";
import { addWeeklyStore, phoneOf } from "./seed.js";
import { withApp, withStorage } from "./storage.js";

const CUSTOMERS_EACH = 1000;
const RUNS = 300;

async function costs(app: App, stepper: Stepper, stores: string[]): Promise<{ visitMs: number; idleTickMs: number }> {
  await app.database.pool.query("VACUUM ANALYZE");
  await app.database.pool.query("CHECKPOINT");
  const visit = async (run: number): Promise<void> => {
    const posted = { id: `${performance.now()}`, phone: phoneOf((run * 37) % CUSTOMERS_EACH) };
    await recordVisit(app, checkVisit(posted, await getStore(app, stores[run % stores.length]), null, app.clock.now()));
    await stepper.drain();
  };
  // A running service has seen each of its stores before, and its code is as warm at either size.
  for (let run = 0; run < 1000; run++) await visit(run);
  const visitMs = await medianMilliseconds(RUNS, (run) => visit(RUNS + run * 3));
  if (await tick(app)) throw new Error("The tick was meant to be idle, and found work.");
  return { visitMs, idleTickMs: await medianMilliseconds(RUNS, () => tick(app)) };
}

/** The same visit and the same idle tick at ten stores and at a thousand, on PostgreSQL and Redis. */
export async function scale(): Promise<object> {
  const clock = new ManualClock(local("2026-05-01 11:00"));
  const twilio = await startFakeTwilio(clock);
  const measure = async (app: App): Promise<object> => {
    const stepper = new Stepper(app, clock);
    const stores: string[] = [];
    const growTo = async (count: number): Promise<void> => {
      while (stores.length < count) {
        stores.push(...(await Promise.all([1, 2].map(() => addWeeklyStore(app, CUSTOMERS_EACH)))));
        if (stores.length % 100 === 0) note(`${stores.length} stores`);
      }
    };
    try {
      await growTo(10);
      const small = await costs(app, stepper, stores);
      await growTo(1000);
      const large = await costs(app, stepper, stores);
      const growth = { visit: large.visitMs / small.visitMs, idleTick: large.idleTickMs / small.idleTickMs };
      const beside = await besideHeavyWork(app, stepper, stores);
      return { tenStores: small, thousandStores: large, growth, beside, textsSent: twilio.sent.length };
    } finally {
      await stepper.stop();
    }
  };
  return withStorage("servers", (env) => withApp({ ...env, TWILIO_API_URL: twilio.url }, measure, clock)).finally(
    twilio.close,
  );
}
