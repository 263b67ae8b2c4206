import { writeJournal } from "../../operations/backups/journal.js";
import type { App } from "../../platform/app.js";
import { dumpDatabase } from "../../platform/database/backup-file.js";
import { backupName } from "../../platform/database/backup-folder.js";
import { Refusal } from "../../platform/errors.js";
import type { Api } from "../api.js";

export function addBackupRoutes(api: Api, app: App): void {
  api.get(
    "/v1/backup",
    { config: { access: "admin" }, schema: { summary: "Download a backup of every store" }, exposeHeadRoute: false },
    async (_request, reply) => {
      // A mistyped --data must not pass for a good backup.
      if ((await app.db.store.count()) === 0) throw new Refusal("There is no store here to back up.", "conflict");
      const now = app.clock.now();
      return reply
        .type("application/gzip")
        .header("content-disposition", `attachment; filename="${backupName(now)}"`)
        .header("cache-control", "no-store")
        .send(dumpDatabase(app.database.pool, now));
    },
  );

  // A command that ran with no server has no tick to do this.
  api.addHook("onClose", () =>
    writeJournal(app).catch((err: unknown) => app.log.warn({ err }, "could not write the journal")),
  );
}
