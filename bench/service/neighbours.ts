import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { setSender } from "../../src/messaging/channels/twilio/sender.js";
import { formatDay } from "../../src/model/day.js";
import { tick } from "../../src/operations/due-work.js";
import type { App } from "../../src/platform/app.js";
import { changeStore, getStore, REFRESH_ALL, type Store } from "../../src/stores/store.js";
import { runImport } from "../../src/visits/imports/run-import.js";
import { checkVisit } from "../../src/visits/posted-visit.js";
import { recordVisit } from "../../src/visits/record-visit.js";
import { ACCOUNT } from "../../test/support/fake-twilio.js";
import type { Stepper } from "../../workers/stepper.js";
import { millisecondsOf, note, quantile } from "./measure.js";
import { addWeeklyStore, phoneOf } from "./seed.js";

const BIG_STORE_CUSTOMERS = 100_000;
const REFRESHED_STORES = 200;
const BETWEEN_NEWCOMERS_MS = 150;

interface Waits {
  stamp: number;
  forecast: number;
  text: number;
}

let newcomers = 0;

/** From a consenting newcomer's visit until the stamp, the forecast and the confirmation. The tick comes at once. */
async function welcome(app: App, stores: string[]): Promise<Waits> {
  const store = await getStore(app, stores[newcomers % stores.length]);
  const phone = phoneOf(BIG_STORE_CUSTOMERS + newcomers++);
  const start = performance.now();
  const until = async (look: () => Promise<unknown>): Promise<number> => {
    while (!(await look())) await pause(2);
    return performance.now() - start;
  };
  const visit = checkVisit({ id: phone, phone, smsConsent: true }, store, null, app.clock.now());
  const { customerId } = await recordVisit(app, visit);
  const stamp = performance.now() - start;
  const [forecast, text] = await Promise.all([
    until(() => app.db.forecast.findUnique({ where: { customerId } })),
    until(() => app.db.message.findFirst({ where: { customerId, status: "preview" } })),
    tick(app),
  ]);
  return { stamp, forecast, text };
}

async function waitsDuring(app: App, stores: string[], work: () => Promise<unknown>): Promise<object> {
  let isBusy = true;
  const waits: Waits[] = [];
  const welcomeAll = async (): Promise<void> => {
    for (; isBusy; await pause(BETWEEN_NEWCOMERS_MS)) waits.push(await welcome(app, stores));
  };
  const working = millisecondsOf(work).finally(() => {
    isBusy = false;
  });
  const [ms] = await Promise.all([working, welcomeAll()]);
  const spread = (step: keyof Waits): object => {
    const times = waits.map((wait) => wait[step]);
    return { median: quantile(times, 0.5), slowest: Math.max(...times) };
  };
  return { seconds: ms / 1000, stampMs: spread("stamp"), forecastMs: spread("forecast"), textMs: spread("text") };
}

/** The ten weeks before those that the big store has. */
async function writeEarlierWeeks(app: App, store: Store, path: string): Promise<void> {
  const customers = await app.db.forecast.findMany({
    where: { storeId: store.id },
    select: { firstVisitDay: true, customer: { select: { phone: true } } },
  });
  writeFileSync(path, "phone,date\n");
  for (let weeks = 10; weeks > 0; weeks--) {
    const lines = customers.map(
      ({ customer, firstVisitDay }) => `${customer.phone},${formatDay(firstVisitDay - 7 * weeks)}\n`,
    );
    writeFileSync(path, lines.join(""), { flag: "a" });
  }
}

/** What small stores wait for while a big one imports, is refitted and sends, and while many are refreshed at once. */
export async function besideHeavyWork(app: App, stepper: Stepper, stores: string[]): Promise<object> {
  const id = await addWeeklyStore(app, BIG_STORE_CUSTOMERS);
  await setSender(app, await getStore(app, id), { ...ACCOUNT, segmentsPerMinute: 1_000_000 });
  await changeStore(app, id, { live: true, pausedReason: "Until its turn" });
  const big = await getStore(app, id);
  const folder = mkdtempSync(join(tmpdir(), "regulars-bench-"));
  const path = join(folder, "sales.csv");
  const doWhatIsDue = (): Promise<void> => stepper.jumpTo(app.clock.now());
  const refresh = (storeId: string): Promise<void> => changeStore(app, storeId, REFRESH_ALL);
  const works = {
    nothing: () => pause(10_000),
    import: () => runImport(app, big, { path, fileName: "sales.csv", stamps: false, options: {} }),
    refit: doWhatIsDue,
    send: () => changeStore(app, id, { pausedReason: null }).then(doWhatIsDue),
    manyRefreshes: () => Promise.all(stores.slice(0, REFRESHED_STORES).map(refresh)).then(doWhatIsDue),
  };
  try {
    await writeEarlierWeeks(app, big, path);
    const results: Record<string, object> = {};
    for (const [name, work] of Object.entries(works)) {
      note(`beside: ${name}`);
      results[name] = await waitsDuring(app, stores.slice(REFRESHED_STORES), work);
    }
    return results;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
