import { historyChanged } from "../forecast/start-day.js";
import type { App } from "../platform/app.js";
import type { Db } from "../platform/database/sql.js";
import { prepareSummaries } from "../reports/refresh-summaries.js";
import { changeStore, type Store } from "../stores/store.js";

/** In the transaction that publishes or undoes an import's visits, has all that is derived from them made again. */
export async function relearnHistory(app: App, tx: Db, store: Store): Promise<void> {
  const now = app.clock.now();
  await changeStore(app, store.id, historyChanged(store, now), tx);
  await prepareSummaries(tx, store.id, now);
}
