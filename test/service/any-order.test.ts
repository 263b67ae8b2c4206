// Random days in a shop, with the tablets' news on time, late, or all at once.
import fc from "fast-check";
import { expect, test } from "vitest";
import { csv, openShopWithFiles } from "../support/uploads.js";
import { local, phone, START, useWorld, wallClock } from "../support/world.js";

const world = useWorld();
const PEOPLE = [0, 1, 2, 3];
const STEP = 20 * 60_000;
/** More with `ROUNDS=100 npm test`. */
const ROUNDS = Number(process.env.ROUNDS ?? 4);

const KINDS = {
  stamp: 10,
  paper: 1,
  undo: 2,
  stop: 1,
  redeem: 2,
  merge: 1,
  renumber: 1,
  import: 3,
  unimport: 1,
  erase: 1,
  resize: 2,
  recap: 1,
};
const acts = fc.array(
  fc.record({
    kind: fc.oneof(...Object.entries(KINDS).map(([kind, weight]) => ({ arbitrary: fc.constant(kind), weight }))),
    who: fc.constantFrom(...PEOPLE),
    other: fc.constantFrom(...PEOPLE),
    n: fc.nat(1000),
    /** How many steps later a tablet's news arrives. */
    delay: fc.nat(12),
  }),
  { minLength: 30, maxLength: 30 },
);

/** A shop in which each act is a function. Those of a tablet can be called later than they were done. */
async function openStage() {
  const shop = await openShopWithFiles(world, { settings: { card: { size: 5, reward: null } } });
  const numbers = PEOPLE.map(phone);
  const [stamps, imports] = [[], []];
  const answer = async (request) => {
    const { status, body } = await request;
    expect(status, JSON.stringify(body)).toBeLessThan(500);
    return body;
  };
  const idOf = async (who) =>
    (await answer(shop.owner("POST", "/v1/customers/lookup", { phone: numbers[who] }))).id ?? 1;
  let joinings = 0;
  const everyoneComes = async () => {
    for (const who of PEOPLE)
      await answer(
        shop.tablet("POST", "/v1/visits", {
          id: `joining ${joinings++}`,
          phone: numbers[who],
          memberCode: `m${who}`,
          stamps: 0,
        }),
      );
  };
  await everyoneComes();

  function prepare({ kind, who, other, n }, step, time) {
    const at = new Date(time).toISOString();
    const naming = [{ phone: numbers[who] }, { phone: phone(who) }, { memberCode: `m${who}` }][n % 3];
    const atTablet = (path, body) => ({ isTablets: true, run: () => answer(shop.tablet("POST", path, body)) });
    const byOwner = (method, path, body?) => answer(shop.owner(method, path, body));
    if (kind === "stamp") {
      const body = { id: `s${step}`, ...naming, at, stamps: n % 5, amount: n % 2 ? n : null, smsConsent: n % 4 === 0 };
      stamps.push(body);
      return atTablet("/v1/visits", body);
    }
    if (kind === "paper")
      return atTablet("/v1/cards/opening-balance", { id: `p${step}`, ...naming, at, stamps: 1 + (n % 9) });
    if (kind === "stop") return atTablet("/v1/consent/opt-out", { phone: numbers[who], at });
    if (kind === "undo") {
      const stamp = stamps[n % stamps.length];
      // A tablet sends a visit before its undo, and may well send it twice.
      const run = async () => {
        await atTablet("/v1/visits", stamp).run();
        await atTablet(`/v1/visits/${stamp.id}/undo`, { reason: "A slip" }).run();
      };
      return { isTablets: true, run: async () => stamp && run() };
    }
    const run = {
      redeem: () => answer(shop.tablet("POST", "/v1/cards/redeem", { id: `r${step}`, ...naming })),
      merge: async () => byOwner("POST", `/v1/customers/${await idOf(who)}/merge`, { otherId: await idOf(other) }),
      async renumber() {
        const id = await idOf(who);
        numbers[who] = phone(10 + step);
        await byOwner("PATCH", `/v1/customers/${id}`, { phone: numbers[who] });
      },
      async import() {
        const rows = [who, other, (who + 1) % 4].map((person, row) => {
          const when = wallClock(time - ((n + row) % 4) * STEP);
          return `${numbers[person]},${n % 7 === 0 ? when.slice(0, 10) : when},${row + 1}`;
        });
        const response = await shop.post("/v1/imports", csv("phone,date,total", rows), { stamps: n % 3 > 0 });
        imports.push((await answer({ status: response.status, body: await response.json() })).id);
      },
      unimport: () => byOwner("POST", `/v1/imports/${imports[n % imports.length] ?? 1}/undo`),
      async erase() {
        await byOwner("DELETE", `/v1/customers/${await idOf(who)}`);
        await everyoneComes();
      },
      resize: () => byOwner("PATCH", "/v1/store", { settings: { card: { size: 2 + (n % 9), reward: null } } }),
      recap: () => byOwner("PATCH", "/v1/store", { settings: { capDays: 3 + (n % 30) } }),
    }[kind];
    return { isTablets: false, run };
  }
  return { shop, numbers, prepare };
}

/** Checks each card against its ledger, and each forecast against its visits. */
async function checkLedgers(shop) {
  await world.jumpTo("2026-05-02 09:00");
  const customers = await world.app.db.customer.findMany({
    where: { storeId: shop.id },
    include: { cardEntries: true },
  });
  const [visits, exported] = [await shop.exported("visits"), await shop.exported("customers")];
  const sum = (figures) => figures.reduce((total, figure) => total + figure, 0);
  for (const { id, stampsEarned, rewardsRedeemed, cardEntries } of customers) {
    const own = visits.filter(({ customerId, voided }) => customerId === id && !voided);
    const given = [...own, ...cardEntries.filter(({ kind }) => kind !== "reward")];
    expect([sum(stampsEarned), rewardsRedeemed]).toEqual([
      sum(given.map(({ stamps }) => stamps)),
      cardEntries.filter(({ kind }) => kind === "reward").length,
    ]);
    const { spend, visitDays } = exported.find(({ customerId }) => customerId === id);
    expect([spend ?? 0, visitDays]).toEqual([
      sum(own.map(({ amount }) => amount)),
      new Set(own.map(({ visitDay }) => visitDay)).size,
    ]);
  }
  return visits;
}

/** Plays the acts, each tablet's after its delay, and tells how each person ends up. */
async function play(day, delayOf) {
  world.clock.set(local(START));
  const { shop, numbers, prepare } = await openStage();
  let waiting = [];
  const deliver = async (step) => {
    const due = waiting.filter(({ dueAt }) => dueAt <= step).sort((a, b) => a.dueAt - b.dueAt);
    waiting = waiting.filter((act) => !due.includes(act));
    for (const { run } of due) await run();
  };
  for (const [step, act] of day.entries()) {
    world.clock.set(local(START) + (step + 1) * STEP);
    const { isTablets, run } = prepare(act, step, world.clock.now());
    // Only the stamps that have arrived can be spent.
    if (act.kind === "redeem") await deliver(Infinity);
    if (isTablets) waiting.push({ run, dueAt: step + delayOf(act) });
    else await run();
    await deliver(step);
  }
  await deliver(Infinity);

  const visits = await checkLedgers(shop);
  const people = [];
  for (const number of numbers) {
    const { id, card, spend, timeline } = await shop.customer(number);
    const own = visits
      .filter(({ customerId }) => customerId === id)
      .map(({ visitedAt, amount, stamps, voided }) => `${visitedAt} ${amount} ${stamps} ${voided}`);
    people.push({ spend, visits: own.sort(), card, isAdjusted: timeline.some(({ kind }) => kind === "adjustment") });
  }
  return people;
}

test("cards equal their ledgers, and end the same however late the tablets' news arrives", async () => {
  let cardsCompared = 0;
  await fc.assert(
    fc.asyncProperty(acts, async (day) => {
      const [prompt, late] = [await play(day, () => 0), await play(day, ({ delay }) => delay)];
      for (const who of PEOPLE) {
        // A merge tops a card up to keep the rewards that had been earned by then, as far as the server knew.
        const { card, isAdjusted, ...history } = prompt[who];
        expect(late[who]).toMatchObject(history);
        if (isAdjusted || late[who].isAdjusted) continue;
        expect(late[who].card).toEqual(card);
        cardsCompared++;
      }
      await world.app.db.store.deleteMany();
    }),
    { seed: 1, numRuns: ROUNDS, endOnFailure: true },
  );
  expect(cardsCompared).toBeGreaterThan(3 * ROUNDS);
}, 0);

test("cards equal their ledgers when everything happens at once, and nothing answers 500", async () => {
  await fc.assert(
    fc.asyncProperty(acts, async (day) => {
      world.clock.set(local(START));
      const { shop, prepare } = await openStage();
      for (let first = 0; first < day.length; first += 10) {
        world.clock.set(local(START) + (first + 10) * STEP);
        await Promise.all(
          day
            .slice(first, first + 10)
            .map((act, step) => prepare(act, first + step, local(START) + (first + step) * STEP).run()),
        );
      }
      await checkLedgers(shop);
      expect(world.logged.filter((line) => line.includes('"level":"error"'))).toEqual([]);
      await world.app.db.store.deleteMany();
    }),
    { seed: 2, numRuns: ROUNDS, endOnFailure: true },
  );
}, 0);

test("consent ends the same however late the tablets' ticks, undos and stops arrive", async () => {
  const sayings = fc.array(
    fc.record({ kind: fc.constantFrom("tick", "tick", "undo", "stop", "restart"), delay: fc.nat(6) }),
    { minLength: 6, maxLength: 6 },
  );
  const shop = await world.openShop();
  let people = 0;
  async function consentAfter(day, delayOf) {
    const number = phone(people++);
    const start = world.clock.now();
    await shop.visit(number);
    const ticks = [];
    const requests = day.map((saying, step) => {
      const at = new Date(start + (step + 1) * 1000).toISOString();
      const tick =
        saying.kind === "undo" ? ticks.shift() : { id: `${number} ${step}`, phone: number, at, smsConsent: true };
      if (saying.kind === "tick") ticks.push(tick);
      const calls = {
        tick: [["/v1/visits", tick]],
        undo: tick
          ? [
              ["/v1/visits", tick],
              [`/v1/visits/${tick.id}/undo`, { reason: "A slip" }],
            ]
          : [],
        stop: [["/v1/consent/opt-out", { phone: number, at }]],
        restart: [["/v1/consent/rejoin", { phone: number }]],
      }[saying.kind];
      // A restart is never queued.
      return { calls, dueAt: step + (saying.kind === "restart" ? 0 : delayOf(saying)) };
    });
    for (const { calls, dueAt } of requests.sort((a, b) => a.dueAt - b.dueAt)) {
      world.clock.set(start + (dueAt + 1) * 1000);
      for (const [path, body] of calls) await shop.tablet.ok("POST", path, body);
    }
    return (await shop.customer(number)).consent;
  }
  await fc.assert(
    fc.asyncProperty(sayings, async (day) => {
      expect(await consentAfter(day, ({ delay }) => delay)).toBe(await consentAfter(day, () => 0));
    }),
    { seed: 3, numRuns: 2 * ROUNDS, endOnFailure: true },
  );
}, 0);
