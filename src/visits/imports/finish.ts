import { isDeepStrictEqual } from "node:util";
import { historyChanged, waitForSaves } from "../../forecast/stale-marks.js";
import { Prisma } from "../../generated/prisma/client.js";
import { formatDay } from "../../model/day.js";
import { type App, perApp } from "../../platform/app.js";
import type { Db } from "../../platform/database/sql.js";
import { TICK } from "../../platform/queues.js";
import { changeStore, lockStore, type Store, withStoreLocked } from "../../stores/store.js";
import { awaitedFiles, findAwaitedFiles, loadFileSpans } from "../coverage.js";
import { applyDetailsToPage } from "./apply-details.js";
import { clearPage } from "./clear.js";
import type { Summary } from "./records.js";

/** Does one short piece of what an import has left to do. False when there is no more. */
function step(app: App, storeId: string, id: number): Promise<boolean> {
  // The lock lets any number of processes help without doing a piece twice.
  return withStoreLocked(app, storeId, async (tx, store, now) => {
    const row = await tx.import.findUnique({ where: { id, dueAt: { not: null } } });
    if (!row) return false;
    await waitForSaves(tx, storeId);
    if (await (row.status === "published" ? applyDetailsToPage(tx, store, row, now) : clearPage(tx, row, now)))
      return true;
    if (row.status === "abandoned") await tx.import.delete({ where: { id } });
    else await tx.import.update({ where: { id }, data: { dueAt: null } });
    return false;
  });
}

/**
 * Completes what follows a store's imports: the customers of a published one get their details, and what an undone or
 * killed one left is cleared away. It can be cut off and taken up again at any point.
 */
export async function finishImports(app: App, storeId: string): Promise<void> {
  const silent = { storeId, status: "staging", dueAt: { lte: new Date(app.clock.now()) } } as const;
  await app.db.import.updateMany({ where: silent, data: { status: "abandoned" } });
  const unfinished = await app.db.import.findMany({
    where: { storeId, status: { not: "staging" }, dueAt: { not: null } },
    orderBy: { id: "asc" },
    select: { id: true },
  });
  for (const { id } of unfinished) while (await step(app, storeId, id));
  // This only spares the refit the wait for the next tick.
  if (unfinished.length > 0) await app.queues.add(TICK).catch(() => {});
}

/**
 * In the transaction that has published or undone an import, has all that is derived from the visits made again.
 * `changed` is its summary.
 */
export async function relearnHistory(
  app: App,
  tx: Db,
  store: Store,
  changed: Pick<Summary, "imported" | "lastDay">,
  how: "published" | "undone",
): Promise<void> {
  const now = app.clock.now();
  const files = await loadFileSpans(tx, store.id);
  const awaited = await findAwaitedFiles(tx, store, files, store.dayAt(now));
  if (changed.imported === 0 && isDeepStrictEqual(awaited, awaitedFiles(store))) return;
  // A first load tells of nothing new, and nor does a hole that an undo leaves. Taking back the newest file only
  // moves the data's end, so that the right file can still bring its texts.
  const isHistory =
    how === "published"
      ? files.every(({ importedAt }) => store.dayAt(importedAt) === store.dayAt(now))
      : !awaited || formatDay(awaited.through) >= (changed.lastDay ?? "");
  const relearn = isHistory ? historyChanged(store, now) : { rebuildWanted: true, dailyDueAt: new Date(now) };
  await changeStore(app, store.id, { ...relearn, awaitedFiles: awaited ?? Prisma.DbNull }, tx);
}

const lastInLine = perApp(() => new Map<string, Promise<unknown>>());

/** Within a process, a store's imports and undos take turns, so that each sees all that the last one did. */
export async function oneImportAtATime<Result>(
  app: App,
  storeId: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const line = lastInLine(app);
  const turn = (line.get(storeId) ?? Promise.resolve()).then(work, work);
  line.set(storeId, turn);
  try {
    return await turn;
  } finally {
    if (line.get(storeId) === turn) line.delete(storeId);
  }
}

/**
 * Across processes the newest goes on and the others stop. One that is still staging was most likely killed, and
 * whoever tries again should not have to wait to find out.
 */
export async function displaceStaging(app: App, tx: Db, storeId: string): Promise<void> {
  await lockStore(app, tx, storeId);
  await tx.import.updateMany({ where: { storeId, status: "staging" }, data: { status: "abandoned" } });
}
