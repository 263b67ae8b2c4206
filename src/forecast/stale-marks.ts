import type { Prisma } from "../generated/prisma/client.js";
import type { Day } from "../model/day.js";
import { type App, perApp } from "../platform/app.js";
import { Batcher } from "../platform/batching.js";
import { type Db, raw, type Sql, sql } from "../platform/database/sql.js";
import type { JobKind } from "../platform/queues.js";
import type { Store } from "../stores/store.js";

/** As `sinceDay`, has the churn timeline rebuilt from the first visit. */
export const WHOLE_HISTORY: Day = -1_000_000;

export const RECOMPUTE: JobKind = { queue: "recompute", name: "customers" };
export const RECOMPUTE_SIZE = 500;

/** Under load, waiting this long between jobs makes each one larger, and so cheaper for each visit. */
const REST_MS = 100;

/** The statement that marks the rows of a SELECT stale: (customer id, store id, earliest day whose visits changed). */
export function markStale(changed: Sql): Sql {
  return sql`
    INSERT INTO "Stale" AS s ("customerId", "storeId", "sinceDay") SELECT * FROM (${changed}) changed ORDER BY 1
    ON CONFLICT ("customerId") DO UPDATE
    SET version = excluded.version, "sinceDay" = least(s."sinceDay", excluded."sinceDay")`;
}

/** Call it in the transaction that changes the customers, and `wakeRecompute` after the commit. */
export async function markCustomersStale(db: Db, ids: readonly number[], sinceDay: Day | null = null): Promise<void> {
  if (ids.length === 0) return;
  await db.$executeRaw(
    markStale(sql`SELECT id, "storeId", ${sinceDay}::int FROM "Customer" WHERE id = ANY(${ids}::int[])`),
  );
}

const wakeUps = perApp((app) => {
  const queueJob = async (groups: number[][]): Promise<never[]> => {
    const ids = [...new Set(groups.flat())];
    try {
      for (let start = 0; start < ids.length; start += RECOMPUTE_SIZE) {
        await app.queues.add(RECOMPUTE, { ids: ids.slice(start, start + RECOMPUTE_SIZE) });
      }
    } catch (err) {
      app.log.warn({ err }, "could not wake a worker; the next tick will");
    }
    return [];
  };
  return new Batcher<number[], void>(queueJob, { size: RECOMPUTE_SIZE, restMs: () => REST_MS });
});

/** Never waits and never fails: the stale marks are already stored, and a tick picks up what no job did. */
export function wakeRecompute(app: App, ids: number[]): void {
  if (ids.length > 0 && wakeUps(app).backlog < RECOMPUTE_SIZE) void wakeUps(app).add(ids);
}

export function flushWakeUps(app: App): Promise<void> {
  return wakeUps(app).flush();
}

/** As part of a change to the store, says that its visit history has changed wholesale, as by a first import. */
export function historyChanged(store: Store, now: number): Prisma.StoreUpdateInput {
  return { rebuildWanted: true, historyThrough: store.dayAt(now), dailyDueAt: new Date(now) };
}

// Forecasts are saved without the store's lock, so that they keep no visit waiting. They share this one instead.
const SAVING_LOCK = raw("7341853");

/** A step for a statement that saves forecasts, which must read it before anything else. */
export function lockForSaving(storeIds: readonly string[]): Sql {
  return sql`SELECT count(pg_advisory_xact_lock_shared(${SAVING_LOCK}, hashtext(id))) FROM unnest(${[...new Set(storeIds)].sort()}::text[]) id`;
}

/** Before a customer is deleted or their number changed, either of which would deadlock with a save under way. */
export async function waitForSaves(tx: Db, storeId: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(${SAVING_LOCK}, hashtext(${storeId}::text))`;
}
