import { findDueWork } from "../src/operations/due-work.js";
import type { App } from "../src/platform/app.js";

/** Queues a job for each store that has work due. Returns whether there was any. */
export async function tick(app: App): Promise<boolean> {
  const due = await findDueWork(app.db, app.clock.now());
  const { queues } = app;
  await queues.addForStores("upkeep", "alert", due.alert);
  await queues.addForStores("upkeep", "daily", due.daily);
  await queues.addForStores("review", "review", due.review);
  await queues.addForStores("send", "send", due.send);
  await queues.addForStores("send", "reconcile", due.reconcile);
  await queues.addForStores("upkeep", "digest", due.digest);
  await queues.addForStores("upkeep", "summary", due.summary);
  await queues.addForStores("upkeep", "imports", due.imports);
  return Object.values(due).some((stores) => stores.length > 0);
}
