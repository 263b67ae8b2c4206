import { addChatMember } from "../../src/customers/chat-members.js";
import { grantConsent } from "../../src/customers/consent/ledger.js";
import { mainAddressesOf } from "../../src/customers/identities.js";
import { reviewStore } from "../../src/forecast/recompute.js";
import { flushWakeUps } from "../../src/forecast/stale-marks.js";
import {
  addressPrefixOf,
  connectAccount,
  setSpending,
  webhookUrlOf,
} from "../../src/messaging/channels/line/account.js";
import { setSender } from "../../src/messaging/channels/twilio/sender.js";
import { openApp } from "../../src/platform/app.js";
import { readConfig } from "../../src/platform/config.js";
import { createLog } from "../../src/platform/log.js";
import { createStore } from "../../src/stores/create-store.js";
import { changeStore, getStore } from "../../src/stores/store.js";
import { checkVisit } from "../../src/visits/posted-visit.js";
import { recordVisit } from "../../src/visits/record-visit.js";
import { FRIDAYS, ZONE } from "../support/calendar.js";
import { lineUser } from "../support/fake-line.js";
import { ACCOUNT } from "../support/fake-twilio.js";

/** The day on which the Friday regulars' texts fall due. */
export const THURSDAY = "2026-05-07";

export const openQuietly = ({ env, clock }) => openApp(readConfig(env), clock, createLog("silent"));

/** Gives a store its LINE account and friends. As far as there are numbers, a friend is the customer with that number. */
async function addFriends(app, storeId, phones, { bot, friends, firstUser, monthlyBudget }) {
  await connectAccount(app, await getStore(app, storeId), bot);
  await setSpending(app, storeId, { monthlyBudget });
  const store = await getStore(app, storeId);
  Object.assign(bot, { webhook: webhookUrlOf(store), limit: 1_000_000 });
  for (let index = 0; index < friends; index++) {
    const user = lineUser(firstUser + index);
    bot.follows(user);
    const id = await addChatMember(app.db, store, addressPrefixOf(bot.id) + user, null, app.clock.now());
    if (phones[index]) await app.db.customer.update({ where: { id }, data: { phone: phones[index] } });
  }
}

/**
 * A live store whose customers have all come on the last ten Fridays, and agreed to texts at each address that they
 * have. With no `phones` it has no Twilio account.
 */
export async function openLiveShop(app, name, phones, { monthlyBudget, segmentsPerMinute, line = null }) {
  const settings = { monthlyBudget, campaigns: { overdue: { on: false } } };
  const created = await createStore(app, { name, zone: ZONE, country: "US", settings });
  if (phones.length > 0) await setSender(app, await getStore(app, created.id), { ...ACCOUNT, segmentsPerMinute });
  if (line) await addFriends(app, created.id, phones, line);
  await changeStore(app, created.id, { live: true });
  const store = await getStore(app, created.id);
  const now = app.clock.now();
  const members = await app.db.customer.findMany({ where: { storeId: store.id, phone: null } });
  const visitors = [...phones.map((phone) => ({ phone })), ...members.map(({ code }) => ({ memberCode: code }))];
  for (const at of FRIDAYS) {
    await Promise.all(
      visitors.map((who) =>
        recordVisit(app, checkVisit({ id: (who.phone ?? who.memberCode) + at, ...who, at }, store, null, now)),
      ),
    );
  }
  const customers = await app.db.customer.findMany({ where: { storeId: store.id }, orderBy: { id: "asc" } });
  await grantConsent(
    app.db,
    customers.flatMap((customer) =>
      mainAddressesOf(customer).map((phone) => ({ store, customerId: customer.id, phone, at: now, source: "owner" })),
    ),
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
