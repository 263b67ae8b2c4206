import { type App, perApp } from "../platform/app.js";
import type { Db } from "../platform/database/sql.js";
import { lockStore } from "../stores/store.js";

const lastInLine = perApp(() => new Map<string, Promise<unknown>>());

/** Within a process, a store's imports and undos take turns, so that each sees all that the last one did. */
export async function inTurn<Result>(app: App, storeId: string, work: () => Promise<Result>): Promise<Result> {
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
