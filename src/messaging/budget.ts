import { formatDay } from "../model/day.js";
import { MINUTE } from "../platform/clock.js";
import { countRow, type Db, selectRows, sql } from "../platform/database/sql.js";
import { wallTime } from "../platform/local-time.js";
import type { Store } from "../stores/store.js";
import type { Channel } from "./channels/channel.js";
import { DEFAULT_CHANNEL, setUpChannels } from "./channels/index.js";

interface Meter {
  scope: string;
  period: string;
}

function budgetMeter(store: Store, channel: Channel, time: number): Meter {
  const month = formatDay(wallTime(time, store.zone).day).slice(0, 7);
  return { scope: store.id, period: channel === DEFAULT_CHANNEL ? month : `${month} ${channel.name}` };
}

function rateMeter(shareKey: string, time: number): Meter {
  return { scope: shareKey, period: `minute ${Math.floor(time / MINUTE)}` };
}

/** Adds to a meter, and locks it until the transaction ends. Returns the new total. */
async function addTo(db: Db, { scope, period }: Meter, segments: number): Promise<number> {
  const [usage] = await selectRows(
    db,
    countRow,
    sql`SELECT segments AS count FROM added`,
    sql`WITH added AS (
      INSERT INTO "Usage" AS u (scope, period, segments) VALUES (${scope}, ${period}, ${segments})
      ON CONFLICT (scope, period) DO UPDATE SET segments = u.segments + excluded.segments RETURNING segments)`,
  );
  return usage.count;
}

export async function unitsUsed(db: Db, store: Store, channel: Channel, time: number): Promise<number> {
  return (await db.usage.findUnique({ where: { scope_period: budgetMeter(store, channel, time) } }))?.segments ?? 0;
}

export async function charge(db: Db, store: Store, channel: Channel, time: number, segments: number): Promise<void> {
  await addTo(db, budgetMeter(store, channel, time), segments);
}

/** For a text that the provider refused, and so did not charge. */
export async function refund(
  db: Db,
  store: Store,
  channel: Channel,
  claimedAt: number,
  segments: number,
): Promise<void> {
  await charge(db, store, channel, claimedAt, -segments);
}

export async function forgetPastMinutes(db: Db, now: number): Promise<void> {
  await db.usage.deleteMany({ where: { period: { startsWith: "minute ", lt: rateMeter("", now - MINUTE).period } } });
}

/** What a store may still send on a channel this month and its sender this minute, locked for the length of a transaction. */
export class Allowance {
  private taken = 0;

  private constructor(
    private readonly meters: Meter[],
    private readonly budgetLeft: number,
    private readonly rateLeft: number,
    private readonly isMinuteUnused: boolean,
  ) {}

  static async lock(tx: Db, store: Store, channel: Channel, now: number): Promise<Allowance> {
    const { shareKey, unitsPerMinute } = channel.rate(store);
    const meters = [budgetMeter(store, channel, now), rateMeter(shareKey, now)];
    const thisMonth = await addTo(tx, meters[0], 0);
    const thisMinute = await addTo(tx, meters[1], 0);
    return new Allowance(
      meters,
      // A sender that is added to a live store sends nothing until it has a budget.
      (channel.monthlyBudget(store) ?? (store.row.live ? 0 : Infinity)) - thisMonth,
      unitsPerMinute - thisMinute,
      thisMinute === 0,
    );
  }

  isInBudget(segments: number): boolean {
    return segments === 0 || this.taken + segments <= this.budgetLeft;
  }

  /** A text longer than the whole rate may still go alone. */
  isInRate(segments: number): boolean {
    return this.taken + segments <= this.rateLeft || (this.isMinuteUnused && this.taken === 0);
  }

  take(segments: number): void {
    this.taken += segments;
  }

  async save(tx: Db): Promise<void> {
    if (this.taken === 0) return;
    for (const meter of this.meters) await addTo(tx, meter, this.taken);
  }
}

export async function lockAllowances(tx: Db, store: Store, now: number): Promise<Map<Channel, Allowance>> {
  const allowances = new Map<Channel, Allowance>();
  for (const channel of setUpChannels(store)) allowances.set(channel, await Allowance.lock(tx, store, channel, now));
  return allowances;
}
