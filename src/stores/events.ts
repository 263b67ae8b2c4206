import { z } from "zod";
import { MS_PER_DAY } from "../model/day.js";
import type { App } from "../platform/app.js";
import { type Db, fromEpochMs, records, type Sql, sql } from "../platform/database/sql.js";
import type { Store } from "./store.js";

// What happened in a store, for other programs to follow. An event is written in the transaction of its change, with
// the store locked, so a store's events are committed in the order of their ids and a reader never skips one.

interface EventData {
  "visit.recorded": { customerId: number; visitId: string };
  "visit.undone": { customerId: number; visitId: string };
  "card.opened": { customerId: number; changeId: string };
  "card.undone": { customerId: number; changeId: string };
  "reward.earned": { customerId: number };
  "reward.redeemed": { customerId: number; changeId: string };
  "consent.changed": { customerId: number; action: "granted" | "withdrawn" };
  "customer.changed": { customerId: number };
  "customer.merged": { customerId: number; mergedId: number };
  "customer.erased": { customerId: number };
  "import.published": { importId: number };
  "import.undone": { importId: number };
}

export type NewEvent = {
  [Type in keyof EventData]: { storeId: string; type: Type; at: number; data: EventData[Type] };
}[keyof EventData];

const KEPT_DAYS = 30;

export const eventPageSchema = z.object({
  events: z.array(z.object({ id: z.string(), type: z.string(), at: z.iso.datetime(), data: z.unknown() })),
  next: z.string().describe("To pass as `after` next time, also when this page is empty"),
});

/** The statement that records the events, to be a step of the one that makes their change. */
export function insertEvents(events: readonly NewEvent[]): Sql {
  const rows = records(events, { storeId: "uuid", type: "text", at: "bigint", data: "jsonb" });
  return sql`INSERT INTO "Event" ("storeId", type, at, data) SELECT "storeId", type, ${fromEpochMs("at")}, data FROM ${rows}`;
}

export async function recordEvents(tx: Db, events: readonly NewEvent[]): Promise<void> {
  if (events.length > 0) await tx.$executeRaw(insertEvents(events));
}

/** One for each reward that a change put on a card. */
export function rewardEvents(
  store: Store,
  customerId: number,
  before: { rewards: number },
  after: { rewards: number },
  at: number,
): NewEvent[] {
  return Array.from({ length: after.rewards - before.rewards }, () => ({
    storeId: store.id,
    type: "reward.earned",
    at,
    data: { customerId },
  }));
}

/** Oldest first. */
export async function listEvents(
  db: Db,
  storeId: string,
  after: string,
  limit: number,
): Promise<z.output<typeof eventPageSchema>> {
  const rows = await db.event.findMany({
    where: { storeId, id: { gt: BigInt(after) } },
    orderBy: { id: "asc" },
    take: limit,
  });
  const events = rows.map(({ id, type, at, data }) => ({ id: String(id), type, at: at.toISOString(), data }));
  return { events, next: events.at(-1)?.id ?? after };
}

export async function forgetOldEvents(app: App, storeId: string): Promise<void> {
  await app.db.event.deleteMany({ where: { storeId, at: { lt: new Date(app.clock.now() - KEPT_DAYS * MS_PER_DAY) } } });
}
