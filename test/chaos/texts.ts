import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { optOut } from "../../src/customers/consent/opt-outs.js";
import { userIdOf } from "../../src/messaging/channels/line/account.js";
import { MINUTE } from "../../src/platform/clock.js";
import { local } from "../support/calendar.js";
import { say, until, withCluster } from "./cluster.js";
import { countBy, numbersFrom, openLiveShop, openQuietly, THURSDAY } from "./shops.js";
import { checkReasons, checkTaken, takenBy } from "./texts-checks.js";

const TWILIO_FAULTS = [
  { status: 429, code: 20429 },
  { status: 500, code: 20500 },
  { status: 503, accept: true },
  { hangUp: true },
  { hangUp: true, accept: true },
  { status: 400, code: 21211 },
  { status: 400, code: 21610 },
  { status: 400, code: 21612 },
];
/** LINE never takes a push that it answers with 429. */
const LINE_FAULTS = [
  { status: 500, accept: true },
  { status: 429 },
  { status: 500 },
  { hangUp: true, accept: true },
  { hangUp: true },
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

/** In turn by SMS, by LINE and by both, where half agreed to both. Every other shop can afford only some of its texts. */
async function openShop(app, fakeLine, index, each) {
  const [numbers, friends] = [
    [each, 0],
    [0, each],
    [each, each / 2],
  ][index % 3];
  // The two differ, so that neither channel can pass by keeping to the other's.
  const budgets = index % 2 ? { sms: (each - friends) / 2, line: friends * 0.6 } : { sms: each, line: each };
  const bot = friends > 0 ? fakeLine.bot(index) : null;
  const shop = await openLiveShop(app, `Shop ${index}`, numbersFrom(index * each, numbers), {
    monthlyBudget: budgets.sms,
    segmentsPerMinute: 1_000_000,
    line: bot && { bot, friends, firstUser: index * each, monthlyBudget: budgets.line },
  });
  const customers = shop.customers.map((customer) => ({
    ...customer,
    bot,
    user: customer.chat && userIdOf(customer.chat),
  }));
  return { ...shop, budgets, customers };
}

/** The server may be down, and LINE then delivers the event again. */
const tell = (bot, event) =>
  until("the webhook answers", async () => (await bot.deliver([event]).catch(() => null)) === 200, 60);

const WAYS_OUT = {
  link: (app, { storeId, phone }) => optOut(app, storeId, { phone, at: app.clock.now(), source: "link" }),
  block: (_app, { bot, user }) => tell(bot, bot.blocks(user)),
  written: (_app, { bot, user }) => tell(bot, bot.writes(user, "STOP")),
};

/**
 * Many texts fall due at once on two channels, while the providers fail, customers opt out, the day ends and the
 * processes are killed.
 */
export function texts({ size, random }) {
  const [stores, each, leastKills] = size === "full" ? [20, 500, 20] : [6, 100, 3];
  const any = (items) => items[Math.floor(random.uniform() * items.length)];
  return withCluster({ mode: "servers", workers: 2, startAt: `${THURSDAY} 09:00`, isPublic: true }, async (cluster) => {
    const { clock, twilio, line, server, workers } = cluster;
    const processes = [...workers, server];
    const app = await openQuietly(cluster);
    try {
      const shops = [];
      for (let index = 0; index < stores; index++) shops.push(await openShop(app, line, index, each));
      const dueBy = (time) => app.db.forecast.count({ where: { textDueAt: { lte: new Date(time) } } });
      const due = await dueBy(local(`${THURSDAY} 10:00`));
      assert.equal(due, stores * each);
      say(`${due} texts are due at 10:00`);

      // For each customer who opts out: how, when, and how many of their texts had been claimed by then.
      const optedOut = new Map();
      const customers = shops.flatMap((shop) => shop.customers);
      const withPhones = customers.filter(({ phone }) => phone);
      const friends = customers.filter(({ user }) => user);
      for (let count = 0; count < due / 50; count++) {
        const { id, phone } = any(withPhones);
        twilio.reply(phone, "Stop please");
        optedOut.set(id, { way: "texted", at: clock.now(), before: 0 });
      }
      const calls = () => twilio.calls + line.calls;
      const claimed = (customerId) =>
        app.db.message.count({ where: { customerId, marketing: true, status: { notIn: ["dropped", "held_out"] } } });
      let turn = 0;
      const optSomeOut = async () => {
        // Some go before the first text, so that each way is sure to stop one.
        while (optedOut.size < due / 20 + calls() / 25) {
          const way = Object.keys(WAYS_OUT)[turn++ % 3];
          const customer = any(way === "link" ? withPhones : friends);
          if (optedOut.has(customer.id)) continue;
          await WAYS_OUT[way](app, customer);
          optedOut.set(customer.id, { way, at: clock.now(), before: await claimed(customer.id) });
        }
      };

      const isFaulty = () => random.uniform() < FAULT_SHARE;
      twilio.onRead = () => isFaulty() && { status: 500 };
      // The calls at which a process is killed, with texts in flight.
      const killAt = Array.from({ length: leastKills }, (_, kill) => (due * 0.55 * (kill + 0.5)) / leastKills);
      let kills = 0;
      let killing = Promise.resolve();
      const killIfDue = () => {
        if (kills === leastKills || calls() < killAt[kills]) return;
        const victim = processes[kills++ % processes.length];
        killing = killing.then(victim.kill).then(victim.start);
      };
      twilio.onCreate = (message) => {
        setImmediate(() => Object.assign(message, { status: "delivered" }));
        killIfDue();
        return isFaulty() ? any(TWILIO_FAULTS) : undefined;
      };
      let lineFaults = 0;
      let sureFaults = [];
      line.onPush = () => {
        killIfDue();
        return sureFaults.shift() ?? (isFaulty() ? LINE_FAULTS[lineFaults++ % LINE_FAULTS.length] : undefined);
      };
      await Promise.all(processes.map(({ start }) => start()));
      await optSomeOut();

      const workUntil = (what, condition) => until(what, () => optSomeOut().then(condition), 900);
      clock.set(`${THURSDAY} 09:59:55`);
      await until("a quarter has gone", () => calls() >= due / 4 || optSomeOut(), 900);
      await betweenCalls(app, () => clock.set(`${THURSDAY} 16:58:58`));
      await pause(TICKS_PASS_MS);
      say(`${calls()} calls by closing time`);
      await betweenCalls(app, () => clock.set("2026-05-08 02:00"));
      await pause(TICKS_PASS_MS);
      // The jumps leave yesterday's pushes too old to try again, so today must have one of each fault.
      sureFaults = [...LINE_FAULTS];
      clock.set("2026-05-08 10:00");
      const isSettled = async () => (await dueBy(clock.now())) + (await app.db.stale.count()) === 0;
      const isInDoubt = () =>
        app.db.message.count({
          where: {
            OR: [{ status: "sending" }, { channel: "line", status: "unknown", dueAt: { lte: new Date(clock.now()) } }],
          },
        });
      // Each wait lets refused texts and pushes in doubt be tried again, and lost claims be found.
      let callsBefore = 0;
      do {
        await workUntil("nothing is due", isSettled);
        await killing;
        await betweenCalls(app, () => {
          callsBefore = calls();
          clock.move(20 * MINUTE);
        });
        await until("lost claims are found", async () => !(await isInDoubt()));
      } while (!(await isSettled()) || calls() > callsBefore);

      const taken = takenBy(cluster, customers);
      checkTaken(taken, shops, optedOut);
      for (const [id, { before }] of optedOut) assert.ok((await claimed(id)) <= before, "a claim after an opt-out");
      await checkReasons(app, shops);
      assert.equal(kills, leastKills, "too few texts went for every kill to happen");
      assert.ok(line.repeats > 0, "no push that LINE had taken was tried again");
      const messages = await app.db.message.findMany({ select: { channel: true, status: true } });
      return {
        due,
        kills,
        optOuts: countBy(optedOut.values(), ({ way }) => way),
        calls: { sms: twilio.calls, line: line.calls },
        taken: countBy(taken, ({ channel }) => channel),
        repeatsDropped: line.repeats,
        statuses: countBy(messages, ({ channel, status }) => `${channel} ${status}`),
      };
    } finally {
      await app.close();
    }
  });
}
