import { composeText } from "../../messaging/compose.js";
import { canMail } from "../../messaging/mail.js";
import { queueNotice } from "../../messaging/notices.js";
import { MS_PER_DAY } from "../../model/day.js";
import type { App } from "../../platform/app.js";
import { HOUR } from "../../platform/clock.js";
import { type Db, retryingRaces } from "../../platform/database/sql.js";
import { lastDigestDay, nextDigestAt } from "../../stores/digest-schedule.js";
import { getStore, type Store } from "../../stores/store.js";
import { awaitedFiles } from "../../visits/coverage.js";
import { storeDigest } from "./archive.js";
import { figuresOfWeekBefore } from "./build.js";
import { mailDigests } from "./mail.js";
import { wordShortDigest } from "./view.js";

const LONGEST_WAIT_FOR_FILE = 24 * HOUR;

/**
 * Stores the digest of the store's latest whole week, and in the same transaction queues its email and its text.
 * After any downtime that is one digest, and a week has one however often this is called.
 */
export async function recordDigest(app: App, store: Store): Promise<void> {
  const now = app.clock.now();
  const { digest: schedule, digestBySms, ownerPhone, language } = store.settings;
  const day = lastDigestDay(schedule, store.zone, now);
  const figures = await figuresOfWeekBefore(app, store, day);
  const mail =
    canMail(app, store) && !store.row.sandbox ? ({ mail: "waiting", mailDueAt: new Date(now) } as const) : {};
  await app.db.$transaction(async (tx) => {
    // An owner who changed the schedule meanwhile has set the next time themselves.
    const { count } = await tx.store.updateMany({
      where: { id: store.id, settings: { path: ["digest"], equals: schedule } },
      data: { digestDueAt: new Date(nextDigestAt(schedule, store.zone, now)) },
    });
    const row = { storeId: store.id, day, createdAt: new Date(now), ...mail };
    if (count === 0 || !(await storeDigest(tx, row, figures)) || !digestBySms || !ownerPhone) return;
    const body = composeText(store, wordShortDigest(figures, language), null);
    await queueNotice(tx, store.id, { kind: "digest", key: `digest ${day}`, address: ownerPhone, body }, now);
  });
}

/** Whether the digest that is due should wait, because the last file came about a week ago and the next may be near. */
function waitsForFile(store: Store, now: number): boolean {
  const files = awaitedFiles(store);
  if (!files) return false;
  const scheduledAt = nextDigestAt(store.settings.digest, store.zone, now - 7 * MS_PER_DAY);
  const daysSinceFile = store.dayAt(scheduledAt) - store.dayAt(files.importedAt);
  return now < scheduledAt + LONGEST_WAIT_FOR_FILE && Math.abs(daysSinceFile - 7) <= 1;
}

/** Makes the week's digest if it is due, and sends the email that is. */
export async function issueDigest(app: App, storeId: string): Promise<void> {
  const now = app.clock.now();
  const due = { id: storeId, digestDueAt: { lte: new Date(now) } };
  if (waitsForFile(await getStore(app, storeId), now)) {
    await app.db.store.updateMany({ where: due, data: { digestDueAt: new Date(now + HOUR) } });
  } else if (await app.db.store.count({ where: due })) {
    // A customer on its list may be erased while it is being made.
    await retryingRaces(async () => recordDigest(app, await getStore(app, storeId)));
  }
  await mailDigests(app, await getStore(app, storeId));
}

/** After a restore. What fell due since the backup may have gone already, and must not go again. */
export async function skipMissedDigests(tx: Db, now: number): Promise<void> {
  await tx.digest.updateMany({ where: { mail: "waiting" }, data: { mail: "unknown", mailDueAt: null } });
  for (const { id, zone, settings } of await tx.store.findMany({ where: { digestDueAt: { lte: new Date(now) } } })) {
    const digestDueAt = new Date(nextDigestAt((settings as Store["settings"]).digest, zone, now));
    await tx.store.update({ where: { id }, data: { digestDueAt }, select: { id: true } });
  }
}
