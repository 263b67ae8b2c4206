import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { DateTime } from "luxon";
import { optOut } from "../../src/customers/consent/opt-outs.js";
import { customerProfile } from "../../src/customers/profile/profile.js";
import { MINUTE } from "../../src/platform/clock.js";
import { getStore } from "../../src/stores/store.js";
import { local, ZONE } from "../support/calendar.js";
import { say, until, withCluster } from "./cluster.js";
import { countBy, numbersFrom, openLiveShop, openQuietly, THURSDAY } from "./shops.js";

const FAULTS = [
  { status: 429, code: 20429 },
  { status: 500, code: 20500 },
  { status: 503, accept: true },
  { hangUp: true },
  { hangUp: true, accept: true },
  { status: 400, code: 21211 },
  { status: 400, code: 21610 },
  { status: 400, code: 21612 },
];
const FAULT_SHARE = 0.1;

/** Longer than a tick, so that anything due would have gone. */
const TICKS_PASS_MS = 7000;

/** Time for a claimed text to reach the fake. */
const CALLS_LAND_MS = 2000;

/** Time for each worker to read the moved clock. */
const CLOCKS_AGREE_MS = 100;

/**
 * Moves the clock with the stores held, so that no text is claimed or on its way. One that was would have its validity
 * reckoned before the jump and its arrival stamped after it.
 */
function betweenCalls(app, moveClock) {
  return app.db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT FROM "Store" ORDER BY id FOR NO KEY UPDATE`;
    await pause(CALLS_LAND_MS);
    moveClock();
    await pause(CLOCKS_AGREE_MS);
  });
}

function checkHours(sent) {
  const outside = sent.filter(({ at, validity }) => {
    const { hour } = DateTime.fromMillis(at, { zone: ZONE });
    // The validity is reckoned a moment before the text arrives.
    return hour < 10 || hour >= 17 || DateTime.fromMillis(at + (validity - 10) * 1000, { zone: ZONE }).hour >= 17;
  });
  assert.deepEqual(outside, [], "texts out of hours");
}

async function checkReasons(app, shops) {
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

/** Many texts fall due at once, while Twilio fails, customers opt out, the day ends and the workers are killed. */
export function texts({ size, random }) {
  const [stores, each, leastKills] = size === "full" ? [20, 500, 20] : [4, 100, 3];
  const any = (items) => items[Math.floor(random.uniform() * items.length)];
  return withCluster({ mode: "servers", workers: 2, startAt: `${THURSDAY} 09:00` }, async (cluster) => {
    const { clock, twilio, workers } = cluster;
    const app = await openQuietly(cluster);
    try {
      const shops = [];
      for (let index = 0; index < stores; index++) {
        const limits = { monthlyBudget: index % 2 ? each / 2 : each, segmentsPerMinute: 1_000_000 };
        shops.push({
          ...limits,
          ...(await openLiveShop(app, `Shop ${index}`, numbersFrom(index * each, each), limits)),
        });
      }
      const dueBy = (time) => app.db.forecast.count({ where: { textDueAt: { lte: new Date(time) } } });
      const due = await dueBy(local(`${THURSDAY} 10:00`));
      assert.equal(due, stores * each);
      say(`${due} texts are due at 10:00`);

      // For each customer who opts out, how many of their texts had been claimed by then.
      const optedOut = new Map();
      const customers = shops.flatMap((shop) => shop.customers);
      for (let count = 0; count < due / 50; count++) {
        const { phone } = any(customers);
        twilio.reply(phone, "Stop please");
        optedOut.set(phone, 0);
      }
      const claimed = (phone) =>
        app.db.message.count({ where: { address: phone, status: { notIn: ["dropped", "held_out"] } } });
      const optSomeoneOut = async () => {
        if (optedOut.size > due / 50 + twilio.calls / 25) return;
        const { phone, storeId } = any(customers);
        await optOut(app, [storeId], { phone, at: clock.now(), source: "link" });
        if (!optedOut.has(phone)) optedOut.set(phone, await claimed(phone));
      };

      const fault = () => (random.uniform() < FAULT_SHARE ? any(FAULTS) : undefined);
      twilio.onRead = () => fault() && { status: 500 };
      // The calls at which a worker is killed, with texts in flight.
      const killAt = new Set(
        Array.from({ length: leastKills }, (_, kill) => Math.ceil((due * 0.55 * (kill + 0.5)) / leastKills)),
      );
      let kills = 0;
      let killing = Promise.resolve();
      twilio.onCreate = (message) => {
        setImmediate(() => Object.assign(message, { status: "delivered" }));
        if (killAt.has(twilio.calls)) {
          const worker = workers[kills++ % 2];
          killing = killing.then(worker.kill).then(worker.start);
        }
        return fault();
      };
      await Promise.all(workers.map(({ start }) => start()));

      const workUntil = (what, condition) => until(what, () => optSomeoneOut().then(condition), 900);
      clock.set(`${THURSDAY} 09:59:55`);
      await workUntil("a quarter has gone", () => twilio.calls >= due / 4);
      await betweenCalls(app, () => clock.set(`${THURSDAY} 16:58:58`));
      await pause(TICKS_PASS_MS);
      say(`${twilio.calls} calls by closing time`);
      clock.set("2026-05-08 02:00");
      await pause(TICKS_PASS_MS);
      clock.set("2026-05-08 10:00");
      const isSettled = async () => (await dueBy(clock.now())) + (await app.db.stale.count()) === 0;
      // Each wait lets refused texts be tried again, and lost claims be found.
      do {
        await workUntil("nothing is due", isSettled);
        await killing;
        await betweenCalls(app, () => clock.move(20 * MINUTE));
        await until(
          "lost claims are found",
          async () => (await app.db.message.count({ where: { status: "sending" } })) === 0,
        );
      } while (!(await isSettled()));

      assert.deepEqual(
        Object.entries(countBy(twilio.sent, ({ to }) => to)).filter(([, count]) => count > 1),
        [],
        "texts sent twice",
      );
      checkHours(twilio.sent);
      for (const [phone, before] of optedOut) assert.ok((await claimed(phone)) <= before, "a text after an opt-out");
      const sentByShop = countBy(twilio.sent, ({ body }) => body.split(":")[0]);
      for (const { name, monthlyBudget } of shops)
        assert.ok(sentByShop[name] <= monthlyBudget, `${name} went over budget`);
      await checkReasons(app, shops);
      assert.equal(kills, leastKills, "too few texts went for every kill to happen");
      const statuses = countBy(await app.db.message.findMany({ select: { status: true } }), ({ status }) => status);
      return { due, kills, optOuts: optedOut.size, calls: twilio.calls, sent: twilio.sent.length, statuses };
    } finally {
      await app.close();
    }
  });
}
