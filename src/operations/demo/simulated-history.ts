import { grantConsent } from "../../customers/consent/ledger.js";
import { PAGE_SIZE } from "../../customers/paging.js";
import { createRandom, type Random } from "../../model/random.js";
import { type SimulatedCustomer, simulateShop } from "../../model/simulate.js";
import { type Db, records, sql, timestamp } from "../../platform/database/sql.js";
import { instantOf } from "../../platform/local-time.js";
import type { Store } from "../../stores/store.js";

export interface HistoryOptions {
  customers: number;
  /** Turns the simulation's amounts, which are in cents, into the store's money. */
  price(cents: number): number;
}

interface Member {
  code: string;
  phone: string;
  visits: { at: number; day: number; amount: number }[];
  consents: boolean;
}

const DAYS = 365;
const SEED = 7;
const CONSENT_SHARE = 0.7;
const OPENS_AT_MINUTE = 8 * 60;
const OPEN_MINUTES = 10 * 60;

function memberOf(store: Store, number: number, customer: SimulatedCustomer, random: Random, now: number): Member {
  const digits = String(number).padStart(4, "0");
  const visits = customer.days.map((day, index) => ({
    day,
    at: instantOf(day, OPENS_AT_MINUTE + Math.floor(random.uniform() * OPEN_MINUTES), store.zone),
    amount: customer.amounts[index],
  }));
  // With no calling code, the placeholder is nobody's number and could never be texted.
  const identity = { code: `M${digits}`, phone: `#${digits}` };
  return { ...identity, visits: visits.filter(({ at }) => at <= now), consents: random.uniform() < CONSENT_SHARE };
}

/** Everyone takes a reward as soon as their card is full. */
async function addMembers(db: Db, store: Store, members: Member[], { price }: HistoryOptions): Promise<void> {
  const { size } = store.settings.card;
  const storeId = store.id;
  const tablet = await db.tablet.findFirstOrThrow({ where: { storeId } });
  const added = await db.customer.createManyAndReturn({
    data: members.map(({ code, phone, visits }) => ({
      storeId,
      code,
      phone,
      stampsEarned: [visits.length],
      rewardsRedeemed: Math.floor(visits.length / size),
      createdAt: new Date(visits[0].at),
    })),
    select: { id: true, code: true },
  });
  const ids = new Map(added.map(({ id, code }) => [code, id]));
  const visits = members.flatMap(({ code, visits }) =>
    visits.map(({ at, day, amount }, index) => {
      const stamp = index + 1;
      return { id: ids.get(code), key: `${code} ${stamp}`, at: timestamp(at), day, amount: price(amount), stamp };
    }),
  );
  await db.$executeRaw(sql`
    WITH visits AS (SELECT * FROM ${records(visits, { id: "int", key: "text", at: "timestamp", day: "int", amount: "int", stamp: "int" })}),
    rewards AS (
      INSERT INTO "CardEntry" ("storeId", key, "customerId", kind, stamps, at)
      SELECT ${storeId}::uuid, key, id, 'reward', ${-size}::int, at + interval '1 minute' FROM visits WHERE stamp % ${size} = 0
    )
    INSERT INTO "Visit" ("storeId", key, "customerId", at, day, amount, stamps, "tabletId")
    SELECT ${storeId}::uuid, key, id, at, day, amount, 1, ${tablet.id}::uuid FROM visits`);
  const consenting = members.filter(({ consents }) => consents);
  await grantConsent(
    db,
    consenting.map(({ code, phone, visits }) => ({
      store,
      customerId: ids.get(code) ?? 0,
      phone,
      at: visits[0].at,
      source: "demo",
    })),
    store.row.createdAt.getTime(),
  );
}

/** Gives a sandbox store the customers of a simulated café and their visits in the year up to now. */
export async function addSimulatedYear(db: Db, store: Store, now: number, options: HistoryOptions): Promise<void> {
  const start = store.dayAt(now) - DAYS + 1;
  const { customers } = simulateShop({ trade: "cafe", customers: options.customers, days: DAYS, start, seed: SEED });
  const random = createRandom(SEED);
  const inOrderOfJoining = customers.toSorted((a, b) => a.days[0] - b.days[0]);
  // A quarter of a page, since those who joined first have the most visits.
  const step = PAGE_SIZE / 4;
  for (let first = 0; first < customers.length; first += step) {
    const members = inOrderOfJoining
      .slice(first, first + step)
      .map((customer, index) => memberOf(store, first + index + 1, customer, random, now))
      .filter(({ visits }) => visits.length > 0);
    await addMembers(db, store, members, options);
  }
}
