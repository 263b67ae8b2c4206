import { isDeepStrictEqual } from "node:util";
import { Prisma } from "../generated/prisma/client.js";
import { LONG_CLOSURE_DAYS } from "../model/closures.js";
import type { Day } from "../model/day.js";
import type { App } from "../platform/app.js";
import type { Db } from "../platform/database/sql.js";
import { startOfVisitDay } from "../platform/local-time.js";
import { nextDigestAt } from "../stores/digest-schedule.js";
import { changeStore, getStore, lockStore, REFRESH_ALL, type Store } from "../stores/store.js";
import { type AwaitedFiles, awaitedFiles, findAwaitedFiles, loadFileSpans } from "../visits/coverage.js";
import { loadHistories } from "./histories.js";
import { fitModel } from "./model-thread.js";
import { explainSilences, runsOf, type Silences } from "./silences.js";

const REFIT_EVERY_DAYS = 7;

interface SourceFields extends Silences {
  awaitedFiles: AwaitedFiles | null;
  rebuildWanted: boolean;
  historyThrough: Day;
}

async function refit(app: App, store: Store, today: Day): Promise<Prisma.StoreUpdateInput> {
  const { customers, meanSpend } = await loadHistories(app.db, store.id);
  const histories = customers.map(({ days }) => days);
  const model = await fitModel({
    ...store.presetOptions,
    histories,
    asOf: Math.min(today, (awaitedFiles(store)?.through ?? today) + 1),
    calendar: store.calendar,
  }).catch((err: unknown) => app.log.error({ err, storeId: store.id }, "the fit failed; keeping the last good one"));
  return { ...(model ? { model: model as object } : {}), meanSpend, fittedDay: today, ...REFRESH_ALL };
}

function isRefitDue({ row, forecaster }: Store, today: Day): boolean {
  if (row.rebuildWanted || row.fittedDay === null || forecaster.model.source === "preset") return true;
  return today < row.fittedDay || today >= row.fittedDay + REFIT_EVERY_DAYS;
}

/** What has changed in how far the store's data goes, and in the days that are nobody's absence. */
async function reviewSources(db: Db, store: Store, today: Day): Promise<Partial<SourceFields>> {
  const files = await loadFileSpans(db, store.id);
  const [before, awaited] = [awaitedFiles(store), await findAwaitedFiles(db, store, files, today)];
  const silences = await explainSilences(db, store.with({ awaitedFiles: awaited }), files, today);
  const change: Partial<SourceFields> = {};
  for (const name of ["shutDays", "missingDays", "openDays"] as const) {
    if (!isDeepStrictEqual(silences[name], store.row[name])) change[name] = silences[name];
  }
  // The states that stood still while files were awaited are worked out again.
  if (!isDeepStrictEqual(awaited, before)) Object.assign(change, { awaitedFiles: awaited, rebuildWanted: true });
  // So are those that moved before a long silence was known for what it is.
  const known = new Set([...store.closureDays, ...store.row.shutDays, ...store.row.missingDays]);
  const isNews = (days: Day[]): boolean => days.length >= LONG_CLOSURE_DAYS && !known.has(days[LONG_CLOSURE_DAYS - 1]);
  if ([silences.shutDays, silences.missingDays].flatMap(runsOf).some(isNews)) change.rebuildWanted = true;
  // Those whom only the files knew now look absent, which is no news of them.
  if (before?.isOnlySource === false && !awaited) change.historyThrough = today;
  return change;
}

/** A store's work at the start of each day: notice closures and missing data, and refit its model when that is due. */
export async function startDay(app: App, storeId: string): Promise<void> {
  const stored = await getStore(app, storeId);
  const today = stored.dayAt(app.clock.now());
  const sources = await reviewSources(app.db, stored, today);
  const store = Object.keys(sources).length > 0 ? stored.with(sources) : stored;
  // After a clock that ran ahead is put right, nothing that it brought about may stand.
  const ranAhead = (store.row.fittedDay ?? today) > today;
  const { awaitedFiles: awaited, ...days } = sources;
  const change: Prisma.StoreUpdateInput = {
    ...days,
    ...(awaited === undefined ? {} : { awaitedFiles: awaited ?? Prisma.DbNull }),
    ...(isRefitDue(store, today) ? await refit(app, store, today) : {}),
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
