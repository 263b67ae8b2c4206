import { customerPages } from "../../customers/paging.js";
import type { App } from "../../platform/app.js";
import { recordEvents } from "../../stores/events.js";
import { type Store, withStoreLocked } from "../../stores/store.js";
import { displaceStaging, finishImports, oneImportAtATime, relearnHistory } from "./finish.js";
import { findImport, type ImportRecord } from "./records.js";
import { handOver } from "./repeated-sales.js";

const CUSTOMERS = 200;

/** It comes before the undo, so that those visits never stop counting. Cut off, it leaves each with one import or the other. */
async function keepRepeatedSales(app: App, storeId: string, id: number): Promise<void> {
  if ((await app.db.import.count({ where: { storeId, id: { gt: id }, status: "published" } })) === 0) return;
  for await (const ids of customerPages(app.db, storeId, CUSTOMERS)) {
    while (await withStoreLocked(app, storeId, (tx) => handOver(tx, id, ids)));
  }
}

/** The visits stop counting in one step; they are then cleared away with the stamps and consent that came with them. */
export function undoImport(app: App, store: Store, id: number): Promise<ImportRecord> {
  return oneImportAtATime(app, store.id, async () => {
    const before = await findImport(app, store.id, id);
    if (before.status === "undone") return before;
    // Stamps can be taken back only once they have all been given.
    await finishImports(app, store.id);
    await keepRepeatedSales(app, store.id, id);
    await app.db.$transaction(async (tx) => {
      await displaceStaging(app, tx, store.id);
      await tx.import.update({ where: { id }, data: { status: "undone", dueAt: new Date(app.clock.now()) } });
      await recordEvents(tx, [
        { storeId: store.id, type: "import.undone", at: app.clock.now(), data: { importId: id } },
      ]);
      await relearnHistory(app, tx, store, before, "undone");
    });
    await finishImports(app, store.id);
    return findImport(app, store.id, id);
  });
}
