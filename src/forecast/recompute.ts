import { setImmediate as letOthersRun } from "node:timers/promises";
import { z } from "zod";
import type { App } from "../platform/app.js";
import { type Db, idRow, retryingRaces, selectRows, sql, timestamp } from "../platform/database/sql.js";
import { storeAt, withStoreLocked } from "../stores/store.js";
import { assess } from "./assess.js";
import { type CustomerFacts, loadStaleFacts } from "./facts.js";
import { dropForecasts, type ForecastRow, forecastRow, saveForecasts } from "./save-forecasts.js";
import { markCustomersStale, markStale, RECOMPUTE_SIZE, WHOLE_HISTORY, wakeRecompute } from "./stale-marks.js";

/** A few milliseconds of work, after which tablets get their turn. */
const IN_A_ROW = 25;

/** On the embedded database a visit's commit waits for the statement under way, so each is kept short. */
const IN_A_STATEMENT = { embedded: 64, servers: 250 };

async function recomputeSome(app: App, ids: readonly number[]): Promise<void> {
  const outrun = await retryingRaces(async () => {
    const stale = await loadStaleFacts(app.db, ids);
    const now = app.clock.now();
    const rows: ForecastRow[] = [];
    const visitless: CustomerFacts[] = [];
    for (const [index, facts] of stale.entries()) {
      if (index % IN_A_ROW === IN_A_ROW - 1) await letOthersRun();
      const assessment = assess(await storeAt(app, facts.storeId, facts.storeRevision), facts, now);
      if (assessment) rows.push(forecastRow(assessment));
      else visitless.push(facts);
    }
    if (visitless.length > 0) await dropForecasts(app.db, visitless);
    const saved = new Set(rows.length > 0 ? await saveForecasts(app.db, rows, stale) : []);
    return rows.map(({ customerId }) => customerId).filter((id) => !saved.has(id));
  });
  wakeRecompute(app, outrun);
}

/**
 * Brings the stale among these customers up to date: forecast, churn state and next planned text.
 * Nothing is locked while it computes, so tablets are never kept waiting; the write checks that it is not outdated.
 */
export async function recompute(app: App, ids: readonly number[]): Promise<void> {
  const size = Math.ceil(ids.length / Math.ceil(ids.length / IN_A_STATEMENT[app.config.storage.mode]));
  for (let start = 0; start < ids.length; start += size) await recomputeSome(app, ids.slice(start, start + size));
}

/** Marks the next page of a store-wide refresh stale. False if there is no refresh under way. */
async function advanceRefresh(tx: Db, storeId: string): Promise<boolean> {
  const [refresh] = await selectRows(
    tx,
    z.object({ after: z.int(), rebuild: z.boolean() }),
    sql`
    SELECT "refreshAfter" AS after, "refreshRebuild" AS rebuild FROM "Store"
    WHERE id = ${storeId}::uuid AND "refreshAfter" IS NOT NULL`,
  );
  if (!refresh) return false;
  const page = await selectRows(
    tx,
    idRow.extend({ isOver: z.boolean().nullable() }),
    sql`
    SELECT id, (SELECT state IN ('churned', 'left') FROM "Forecast" WHERE "customerId" = c.id) AS "isOver"
    FROM "Customer" c WHERE "storeId" = ${storeId}::uuid AND id > ${refresh.after} ORDER BY id LIMIT ${RECOMPUTE_SIZE}`,
  );
  const ids = page.filter(({ isOver }) => refresh.rebuild || !isOver).map(({ id }) => id);
  await markCustomersStale(tx, ids, refresh.rebuild ? WHOLE_HISTORY : null);
  const isLast = page.length < RECOMPUTE_SIZE;
  await tx.store.update({
    where: { id: storeId },
    data: isLast ? { refreshAfter: null, refreshRebuild: false } : { refreshAfter: page[page.length - 1].id },
    select: { id: true },
  });
  return !isLast;
}

/**
 * Recomputes one page of the store's customers that no visit's job will: those left stale, those whose state is due
 * to change, and those in a refresh. Returns whether there may be more.
 */
export async function reviewStore(app: App, storeId: string): Promise<boolean> {
  const isRefreshing = await withStoreLocked(app, storeId, async (tx, _store, now) => {
    const due = await tx.$executeRaw(
      markStale(sql`
        SELECT "customerId", "storeId", NULL::int FROM "Forecast"
        WHERE "reviewAt" <= ${timestamp(now)}::timestamp AND "storeId" = ${storeId}::uuid LIMIT ${RECOMPUTE_SIZE}`),
    );
    return due < RECOMPUTE_SIZE && advanceRefresh(tx, storeId);
  });
  const stale = await app.db.stale.findMany({
    where: { storeId },
    // Under load, the oldest marks are those that visits' jobs are at work on.
    orderBy: { version: "desc" },
    take: RECOMPUTE_SIZE,
    select: { customerId: true },
  });
  const ids = stale.map(({ customerId }) => customerId);
  await recompute(app, ids);
  return isRefreshing || stale.length === RECOMPUTE_SIZE;
}
