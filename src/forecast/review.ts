import type { App } from "../platform/app.js";
import { type Db, sql, timestamp } from "../platform/database/sql.js";
import { markCustomersStale, markStale, RECOMPUTE_SIZE, WHOLE_HISTORY } from "../stores/stale-customers.js";
import { recompute } from "./recompute.js";

/** Marks the next page of a store-wide refresh stale. False if there is no refresh under way. */
async function advanceRefresh(tx: Db, storeId: string): Promise<boolean> {
  const [refresh] = await tx.$queryRaw<{ after: number; rebuild: boolean }[]>`
    SELECT "refreshAfter" AS after, "refreshRebuild" AS rebuild FROM "Store"
    WHERE id = ${storeId}::uuid AND "refreshAfter" IS NOT NULL FOR NO KEY UPDATE`;
  if (!refresh) return false;
  const page = await tx.$queryRaw<{ id: number; isOver: boolean | null }[]>`
    SELECT id, (SELECT state IN ('churned', 'left') FROM "Forecast" WHERE "customerId" = c.id) AS "isOver"
    FROM "Customer" c WHERE "storeId" = ${storeId}::uuid AND id > ${refresh.after} ORDER BY id LIMIT ${RECOMPUTE_SIZE}`;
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
  const due = await app.db.$executeRaw(
    markStale(sql`
      SELECT "customerId", "storeId", NULL::int FROM "Forecast"
      WHERE "reviewAt" <= ${timestamp(app.clock.now())}::timestamp AND "storeId" = ${storeId}::uuid LIMIT ${RECOMPUTE_SIZE}`),
  );
  const isRefreshing = due < RECOMPUTE_SIZE && (await app.db.$transaction((tx) => advanceRefresh(tx, storeId)));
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
