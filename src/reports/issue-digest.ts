import type { App } from "../platform/app.js";
import { getStore } from "../stores/store.js";
import { buildDigest } from "./digest.js";
import { nextDigestAt } from "./digest-schedule.js";

/** Stores the week's digest if it is due. After any downtime one is made, of the week just past. */
export async function issueDigest(app: App, storeId: string): Promise<void> {
  const now = app.clock.now();
  const store = await getStore(app, storeId);
  const day = store.dayAt(now);
  const content = await buildDigest(app.db, store, day);
  await app.db.$transaction(async (tx) => {
    const { count } = await tx.store.updateMany({
      where: { id: storeId, digestDueAt: { lte: new Date(now) } },
      data: { digestDueAt: new Date(nextDigestAt(store.settings.digest, store.zone, now)) },
    });
    if (count > 0)
      await tx.digest.createMany({ data: { storeId, day, content, createdAt: new Date(now) }, skipDuplicates: true });
  });
}
