import { type App, perApp } from "../../platform/app.js";
import { HOUR } from "../../platform/clock.js";
import { keptBackups, pruneBackups, saveBackup } from "../../platform/database/backup-folder.js";
import { visitDayAt } from "../../platform/local-time.js";

/** A full disk is not filled again every minute. */
const RETRY_AFTER = HOUR;

const lastFailure = perApp(() => ({ at: -Infinity }));

/**
 * The store whose day has begun with no backup, if any. It is the oldest, and its day begins at 04:00, when nobody is
 * stamping. With no store there is no backup, so a database that was lost and made afresh pushes out no good ones.
 */
export async function storesDueBackup(app: App): Promise<string[]> {
  const { backups } = app.config;
  const now = app.clock.now();
  if (!backups?.kept || Math.abs(now - lastFailure(app).at) < RETRY_AFTER) return [];
  const oldest = await app.db.store.findFirst({ orderBy: { createdAt: "asc" }, select: { id: true, zone: true } });
  if (!oldest) return [];
  const isToday = (time: number): boolean => visitDayAt(time, oldest.zone) === visitDayAt(now, oldest.zone);
  return keptBackups(backups.folder).some(({ occasion, at }) => occasion === "daily" && isToday(at)) ? [] : [oldest.id];
}

/** Makes the day's backup of every store, if it is due. */
export async function backUpDaily(app: App): Promise<void> {
  const { backups } = app.config;
  if (!backups || (await storesDueBackup(app)).length === 0) return;
  const now = app.clock.now();
  const path = await saveBackup(app.database.pool, backups.folder, "daily", now).catch((error: unknown) => {
    lastFailure(app).at = now;
    throw error;
  });
  pruneBackups(backups.folder, backups.kept, path);
  app.log.info({ path }, "backed up");
}
