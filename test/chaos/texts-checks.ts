import assert from "node:assert/strict";
import { DateTime } from "luxon";
import { customerProfile } from "../../src/customers/profile/profile.js";
import { getStore } from "../../src/stores/store.js";
import { ZONE } from "../support/calendar.js";
import { countBy } from "./shops.js";

/** A text that was claimed just before an opt-out may still be on its way. */
const ON_ITS_WAY_MS = 5000;

/** What the providers took, by their own records. That includes a push to someone who has blocked the shop. */
export function takenBy({ twilio, line }, customers) {
  const holders = new Map(customers.flatMap((one) => [one.phone, one.user].map((address) => [address, one])));
  const on =
    (channel) =>
    ({ to, at, validity }) => {
      const { id: customerId, storeId, user } = holders.get(to);
      return { channel, customerId, storeId, isFriend: Boolean(user), at, validity };
    };
  const pushes = [...line.sent, ...line.lost].filter(({ way }) => way === "push");
  return [...twilio.sent.map(on("sms")), ...pushes.map(on("line"))];
}

function isOutOfHours({ at, validity }) {
  const hourAt = (time) => DateTime.fromMillis(time, { zone: ZONE }).hour;
  // Only an SMS has a validity, which is reckoned a moment before it arrives.
  return hourAt(at) < 10 || hourAt(at) >= 17 || (validity !== undefined && hourAt(at + (validity - 10) * 1000) >= 17);
}

export function checkTaken(taken, shops, optedOut) {
  const none = (what, isWrong) => assert.deepEqual(taken.filter(isWrong), [], what);
  const counts = countBy(taken, ({ customerId }) => customerId);
  none("texts sent twice", ({ customerId }) => counts[customerId] > 1);
  none("texts out of hours", isOutOfHours);
  none("texts after an opt-out", ({ customerId, at }) => at > optedOut.get(customerId)?.at + ON_ITS_WAY_MS);
  none("SMS to those who agreed to LINE", ({ channel, isFriend }) => channel === "sms" && isFriend);
  const spent = countBy(taken, ({ storeId, channel }) => `${storeId} ${channel}`);
  for (const { id, name, budgets, customers } of shops) {
    for (const channel of new Set(customers.map(({ user }) => (user ? "line" : "sms")))) {
      const count = spent[`${id} ${channel}`] ?? 0;
      assert.ok(count <= budgets[channel], `${name} went over its ${channel} budget`);
      assert.ok(count > 0, `${name} sent nothing by ${channel}`);
    }
  }
}

export async function checkReasons(app, shops) {
  const unexplained = await app.db.message.count({
    where: {
      OR: [
        { status: { in: ["sending", "queued"] } },
        { status: { in: ["unknown", "failed", "unsent", "dropped"] }, reason: null },
      ],
    },
  });
  assert.equal(unexplained, 0, "texts that ended with no reason");
  for (const { id, storeId } of await app.db.customer.findMany({ where: { messages: { none: {} } } })) {
    const { texting } = await customerProfile(app, await getStore(app, storeId), id);
    assert.equal(texting.whyNot[0].campaign, "return", `customer ${id} has neither a text nor a reason`);
  }
  assert.equal(await app.db.store.count({ where: { pausedReason: null } }), shops.length);
}
