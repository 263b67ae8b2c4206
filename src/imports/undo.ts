import { historyChanged } from "../forecast/start-day.js";
import type { App } from "../platform/app.js";
import { changeStore, type Store } from "../stores/store.js";
import { finishImports } from "./finish.js";
import { findImport, type ImportRecord } from "./records.js";
import { displaceStaging, inTurn } from "./turns.js";

/** The visits stop counting in one step; they are then cleared away with the stamps and consent that came with them. */
export function undoImport(app: App, store: Store, id: number): Promise<ImportRecord> {
  return inTurn(app, store.id, async () => {
    const before = await findImport(app, store.id, id);
    if (before.status === "undone") return before;
    // Stamps can be taken back only once they have all been given.
    await finishImports(app, store.id);
    await app.db.$transaction(async (tx) => {
      await displaceStaging(app, tx, store.id);
      const now = app.clock.now();
      await tx.import.update({ where: { id }, data: { status: "undone", dueAt: new Date(now) } });
      if (before.imported > 0) await changeStore(app, store.id, historyChanged(store, now), tx);
    });
    await finishImports(app, store.id);
    return findImport(app, store.id, id);
  });
}
