import { isDeepStrictEqual } from "node:util";
import type { Prisma } from "../generated/prisma/client.js";
import { inferClosedDays } from "../model/closures.js";
import type { Day } from "../model/day.js";
import type { App } from "../platform/app.js";
import { startOfVisitDay } from "../platform/local-time.js";
import { nextDigestAt } from "../stores/digest-schedule.js";
import { changeStore, getStore, lockStore, REFRESH_ALL, type Store } from "../stores/store.js";
import { loadHistories, loadRecentTraffic } from "./histories.js";
import { fitModel } from "./model-thread.js";

const REFIT_EVERY_DAYS = 7;
const TRAFFIC_DAYS = 84;

async function refit(app: App, store: Store, today: Day): Promise<Prisma.StoreUpdateInput> {
  const { customers, meanSpend } = await loadHistories(app.db, store.id);
  const histories = customers.map(({ days }) => days);
  const model = await fitModel({
    ...store.presetOptions,
    histories,
    asOf: today,
    calendar: store.calendar,
  }).catch((err: unknown) => app.log.error({ err, storeId: store.id }, "the fit failed; keeping the last good one"));
  return { ...(model ? { model: model as object } : {}), meanSpend, fittedDay: today, ...REFRESH_ALL };
}

function isRefitDue({ row, forecaster }: Store, today: Day): boolean {
  if (row.rebuildWanted || row.fittedDay === null || forecaster.model.source === "preset") return true;
  return today < row.fittedDay || today >= row.fittedDay + REFIT_EVERY_DAYS;
}

/** A store's work at the start of each day: notice closures, and refit its model when that is due. */
export async function startDay(app: App, storeId: string): Promise<void> {
  const store = await getStore(app, storeId);
  const today = store.dayAt(app.clock.now());
  const shutDays = inferClosedDays(await loadRecentTraffic(app.db, storeId, TRAFFIC_DAYS), today - 1);
  // After a clock that ran ahead is put right, nothing that it brought about may stand.
  const ranAhead = (store.row.fittedDay ?? today) > today;
  const change: Prisma.StoreUpdateInput = {
    ...(isDeepStrictEqual(shutDays, store.row.shutDays) ? {} : { shutDays }),
    ...(isRefitDue(store, today) ? await refit(app, store.with({ shutDays }), today) : {}),
    ...(store.row.rebuildWanted || ranAhead ? { rebuildWanted: false, refreshRebuild: true } : {}),
    ...(ranAhead ? { digestDueAt: new Date(nextDigestAt(store.settings.digest, store.zone, app.clock.now())) } : {}),
  };
  await app.db.$transaction(async (tx) => {
    // If the store changed meanwhile, this work is still due, and is done again on the store as it now is.
    if ((await lockStore(app, tx, storeId)).row.revision !== store.row.revision) return;
    const next = { dailyDueAt: new Date(startOfVisitDay(today + 1, store.zone)) };
    if (Object.keys(change).length > 0) await changeStore(app, storeId, { ...change, ...next }, tx);
    else await tx.store.update({ where: { id: storeId }, data: next, select: { id: true } });
  });
}
