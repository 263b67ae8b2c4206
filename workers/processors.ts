import { recompute, reviewStore } from "../src/forecast/recompute.js";
import { startDay } from "../src/forecast/refit.js";
import { forgetPastMinutes } from "../src/messaging/budget.js";
import { alertOwner } from "../src/messaging/pause.js";
import { reconcile } from "../src/messaging/reconcile.js";
import { sendDue } from "../src/messaging/send-due.js";
import { backUpDaily, storesDueBackup } from "../src/operations/backups/daily.js";
import { writeJournal } from "../src/operations/backups/journal.js";
import type { App } from "../src/platform/app.js";
import type { Processors } from "../src/platform/queues.js";
import { issueDigest } from "../src/reports/digest/issue.js";
import { refreshSummaries } from "../src/reports/refresh-summaries.js";
import { finishImports } from "../src/visits/imports/finish.js";
import { tick } from "./tick.js";

export function recomputeProcessors(app: App): Processors<"recompute"> {
  return { customers: ({ ids }) => recompute(app, ids) };
}

export function reviewProcessors(app: App): Processors<"review"> {
  return {
    review: async ({ storeId }) => {
      if (await reviewStore(app, storeId)) await app.queues.addForStores("review", "review", [storeId]);
    },
  };
}

export function sendProcessors(app: App): Processors<"send"> {
  return {
    send: async ({ storeId }) => {
      if (await sendDue(app, storeId)) await app.queues.addForStores("send", "send", [storeId]);
    },
    reconcile: async ({ storeId }) => {
      if (await reconcile(app, storeId)) await app.queues.addForStores("send", "reconcile", [storeId]);
    },
  };
}

export function upkeepProcessors(app: App): Processors<"upkeep"> {
  return {
    daily: ({ storeId }) => startDay(app, storeId),
    digest: ({ storeId }) => issueDigest(app, storeId),
    summary: ({ storeId }) => refreshSummaries(app, storeId),
    alert: ({ storeId }) => alertOwner(app, storeId),
    backup: () => backUpDaily(app),
    imports: ({ storeId }) => finishImports(app, storeId),
  };
}

export function scheduleProcessors(app: App): Processors<"schedule"> {
  return {
    tick: async () => {
      await tick(app);
      await writeJournal(app);
    },
    maintain: async () => {
      await forgetPastMinutes(app.db, app.clock.now());
      await app.database.maintain();
      await app.queues.addForStores("upkeep", "backup", await storesDueBackup(app));
    },
  };
}
