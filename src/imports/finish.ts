import type { Import } from "../generated/prisma/client.js";
import type { App } from "../platform/app.js";
import { type Db, retryingRaces } from "../platform/database/sql.js";
import { getStore } from "../stores/store.js";
import { clearPage } from "./staging/clear.js";
import { settlePage } from "./staging/settle.js";

/** Does one short piece of what an import has left to do. False when there is no more. */
async function step(app: App, storeId: string, id: number): Promise<boolean> {
  const store = await getStore(app, storeId);
  const work = async (tx: Db): Promise<boolean> => {
    // Holding the row lets any number of processes help without doing a piece twice.
    const [row] = await tx.$queryRaw<
      Import[]
    >`SELECT * FROM "Import" WHERE id = ${id} AND "dueAt" IS NOT NULL FOR NO KEY UPDATE`;
    if (!row) return false;
    const now = app.clock.now();
    if (await (row.status === "published" ? settlePage(tx, store, row, now) : clearPage(tx, row, now))) return true;
    if (row.status === "abandoned") await tx.import.delete({ where: { id } });
    else await tx.import.update({ where: { id }, data: { dueAt: null } });
    return false;
  };
  return retryingRaces(() => app.db.$transaction(work));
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
  if (unfinished.length > 0) await app.queues.add("schedule", "tick", {}).catch(() => {});
}
