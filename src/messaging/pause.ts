import type { App } from "../platform/app.js";
import { MINUTE } from "../platform/clock.js";
import type { Db } from "../platform/database/sql.js";
import { changeStore, getStore, lockStore } from "../stores/store.js";
import { canMail, sendMail } from "./mail.js";

const ALERT_RETRY_AFTER = 10 * MINUTE;

export const PAUSED_BY_OWNER = "Paused by the owner.";

export function pauseTexts(app: App, storeId: string, reason: string): Promise<void> {
  return changeStore(app, storeId, { pausedReason: reason });
}

/** What fell due during the pause is planned afresh, so nothing goes whose moment has passed. */
export function resumeTexts(app: App, storeId: string): Promise<void> {
  return changeStore(app, storeId, { pausedReason: null, alertDueAt: null });
}

export async function pauseForFault(app: App, tx: Db, storeId: string, pausedReason: string): Promise<void> {
  const { row } = await lockStore(app, tx, storeId);
  if (!row.live || row.pausedReason !== null) return;
  await changeStore(app, storeId, { pausedReason, alertDueAt: new Date(app.clock.now()) }, tx);
}

/** Emails the owner that a fault has paused the texts, and keeps trying until the mail server takes it. */
export async function alertOwner(app: App, storeId: string): Promise<void> {
  const now = app.clock.now();
  const { count } = await app.db.store.updateMany({
    where: { id: storeId, alertDueAt: { lte: new Date(now) } },
    data: { alertDueAt: new Date(now + ALERT_RETRY_AFTER) },
  });
  if (count === 0) return;
  const store = await getStore(app, storeId);
  if (canMail(app, store))
    await sendMail(app, store, {
      subject: `${store.name}: texts are paused`,
      text: `Regulars has paused the texts of ${store.name}.\n\n${store.row.pausedReason}\n\nStamps and forecasts carry on. Mend this, then resume the texts.\n`,
    });
  await app.db.store.update({ where: { id: storeId }, data: { alertDueAt: null }, select: { id: true } });
}
