import { grantConsent } from "../../src/customers/consent/ledger.js";
import { reviewStore } from "../../src/forecast/recompute.js";
import { flushWakeUps } from "../../src/forecast/stale-marks.js";
import { setSender } from "../../src/messaging/channels/twilio/sender.js";
import { openApp } from "../../src/platform/app.js";
import { readConfig } from "../../src/platform/config.js";
import { createLog } from "../../src/platform/log.js";
import { createStore } from "../../src/stores/create-store.js";
import { changeStore, getStore } from "../../src/stores/store.js";
import { checkVisit } from "../../src/visits/posted-visit.js";
import { recordVisit } from "../../src/visits/record-visit.js";
import { FRIDAYS, ZONE } from "../support/calendar.js";
import { ACCOUNT } from "../support/fake-twilio.js";

/** The day on which the Friday regulars' texts fall due. */
export const THURSDAY = "2026-05-07";

export const openQuietly = ({ env, clock }) => openApp(readConfig(env), clock, createLog("silent"));

/** A live store whose customers have all come on the last ten Fridays and agreed to texts. */
export async function openLiveShop(app, name, phones, { monthlyBudget, segmentsPerMinute }) {
  const settings = { monthlyBudget, campaigns: { overdue: { on: false } } };
  const created = await createStore(app, { name, zone: ZONE, country: "US", settings });
  await setSender(app, await getStore(app, created.id), { ...ACCOUNT, segmentsPerMinute });
  await changeStore(app, created.id, { live: true });
  const store = await getStore(app, created.id);
  const now = app.clock.now();
  for (const at of FRIDAYS) {
    await Promise.all(
      phones.map((phone) => recordVisit(app, checkVisit({ id: phone + at, phone, at }, store, null, now))),
    );
  }
  const customers = await app.db.customer.findMany({ where: { storeId: store.id } });
  await grantConsent(
    app.db,
    customers.map(({ id, phone }) => ({ store, customerId: id, phone, at: now, source: "owner" })),
    now,
  );
  while (await reviewStore(app, store.id));
  await flushWakeUps(app);
  return { ...created, name, customers };
}

export const numbersFrom = (first, count) =>
  Array.from({ length: count }, (_, index) => `+1202${5_550_000 + first + index}`);

export function countBy(items, keyOf) {
  const counts = {};
  for (const item of items) counts[keyOf(item)] = (counts[keyOf(item)] ?? 0) + 1;
  return counts;
}
