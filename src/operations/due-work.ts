import { setTimeout as pause } from "node:timers/promises";
import type { Job } from "bullmq";
import { z } from "zod";
import { sendDue } from "../campaigns/send-due.js";
import { recompute, reviewStore } from "../forecast/recompute.js";
import { RECOMPUTE } from "../forecast/stale-marks.js";
import type { Prisma } from "../generated/prisma/client.js";
import { forgetPastMinutes } from "../messaging/budget.js";
import { pauseIfDeaf } from "../messaging/doctor.js";
import { lapseReplies } from "../messaging/inbox/doubtful-replies.js";
import { alertOwner } from "../messaging/pause.js";
import { reconcile } from "../messaging/reconcile.js";
import type { App } from "../platform/app.js";
import { MINUTE } from "../platform/clock.js";
import { type Db, epochMs, join, raw, type Sql, selectRows, sql, timestamp } from "../platform/database/sql.js";
import { type JobKind, TICK } from "../platform/queues.js";
import { issueDigest } from "../reports/digest/issue.js";
import { refreshSummaries, startDayAndAskForSummaries } from "../reports/refresh-summaries.js";
import { SUMMARIES } from "../reports/summaries.js";
import { forgetOldEvents } from "../stores/events.js";
import { finishImports } from "../visits/imports/finish.js";
import { backUpDaily, storesDueBackup } from "./backups/daily.js";
import { writeJournal } from "./backups/journal.js";

// Every kind of background work, declared once: its name, its queue, when it is due and what it does.

type DueColumn = {
  [Table in Prisma.ModelName]: [Table, keyof Prisma.TypeMap["model"][Table]["payload"]["scalars"]];
}[Prisma.ModelName];

/** Work that is done for one store at a time. */
interface StoreWork extends JobKind {
  /** Selects the stores that a tick wakes it for. It must read only what is due, through an index. */
  storesDue?(now: Sql): Sql;
  /** For work that only the program can tell is due. It is asked once a minute. */
  findStoresDue?(app: App): Promise<string[]>;
  /** The times at which it falls due, for a clock that is moved by hand to stop at. */
  dueColumns?: DueColumn[];
  /** Answers true if there may be more, and then goes to the back of its queue. */
  run(app: App, storeId: string): Promise<unknown>;
}

interface RepeatingWork extends JobKind {
  everyMs: number;
  run(app: App): Promise<void>;
}

const SEND: JobKind = { name: "send", queue: "send" };

const isDue = (column: string, now: Sql): Sql => sql`${raw(`"${column}"`)} <= ${now}`;
/** What should come round within a day and is further off was planned while the clock ran ahead, so it is due now. */
const isDueOrAstray = (column: string, now: Sql): Sql =>
  sql`${isDue(column, now)} OR ${raw(`"${column}"`)} > ${now} + interval '26 hours'`;
// A store's day starts before its states move, since a closure may hold them still. Reports wait for both.
const startingDay = (now: Sql): Sql => sql`(SELECT id FROM "Store" WHERE ${isDueOrAstray("dailyDueAt", now)})`;
const movingStates = (now: Sql): Sql =>
  sql`(SELECT "storeId" FROM "Forecast" WHERE ${isDue("reviewAt", now)} UNION SELECT id FROM "Store" WHERE "refreshAfter" >= 0)`;

const STORE_WORK: StoreWork[] = [
  {
    name: "alert",
    queue: "upkeep",
    storesDue: (now) => sql`SELECT id FROM "Store" WHERE ${isDue("alertDueAt", now)}`,
    dueColumns: [["Store", "alertDueAt"]],
    run: alertOwner,
  },
  {
    name: "daily",
    queue: "upkeep",
    storesDue: startingDay,
    dueColumns: [["Store", "dailyDueAt"]],
    async run(app: App, storeId: string): Promise<void> {
      await forgetOldEvents(app, storeId);
      await pauseIfDeaf(app, storeId);
      await startDayAndAskForSummaries(app, storeId);
    },
  },
  {
    name: "review",
    queue: "review",
    storesDue: (now) => sql`${movingStates(now)} UNION SELECT "storeId" FROM "Stale" EXCEPT ${startingDay(now)}`,
    dueColumns: [["Forecast", "reviewAt"]],
    run: reviewStore,
  },
  {
    ...SEND,
    storesDue: (now) => sql`
      SELECT id FROM (
        SELECT "storeId" AS id FROM "Forecast" WHERE ${isDue("textDueAt", now)}
        UNION SELECT "storeId" FROM "Message" WHERE ${isDue("dueAt", now)} AND status = 'queued'
      ) due WHERE (SELECT "pausedReason" IS NULL FROM "Store" WHERE id = due.id)
      UNION SELECT "storeId" FROM "ConsentEvent" WHERE "confirmAt" IS NOT NULL
      EXCEPT ${startingDay(now)}`,
    dueColumns: [
      ["Forecast", "textDueAt"],
      ["Message", "dueAt"],
    ],
    run: sendDue,
  },
  {
    name: "reconcile",
    queue: "send",
    storesDue: (now) => sql`
      SELECT "storeId" FROM "Message" WHERE ${isDue("dueAt", now)} AND status <> 'queued'
      UNION SELECT "storeId" FROM "Sender" WHERE ${isDueOrAstray("pollDueAt", now)}`,
    dueColumns: [["Message", "dueAt"]],
    run: reconcile,
  },
  {
    name: "doubtful-replies",
    queue: "upkeep",
    storesDue: (now) => sql`SELECT DISTINCT "storeId" FROM "Reply" WHERE ${isDue("decideBy", now)}`,
    dueColumns: [["Reply", "decideBy"]],
    run: lapseReplies,
  },
  {
    name: "digest",
    queue: "upkeep",
    storesDue: (now) => sql`
      SELECT id FROM "Store" WHERE ${isDue("digestDueAt", now)} EXCEPT ${startingDay(now)} EXCEPT ${movingStates(now)}
      UNION SELECT "storeId" FROM "Digest" WHERE ${isDue("mailDueAt", now)}`,
    dueColumns: [
      ["Store", "digestDueAt"],
      ["Digest", "mailDueAt"],
    ],
    run: issueDigest,
  },
  {
    ...SUMMARIES,
    storesDue: (now) => sql`
      SELECT "storeId" FROM "Summary" WHERE ${isDue("dueAt", now)} EXCEPT ${startingDay(now)} EXCEPT ${movingStates(now)}`,
    run: refreshSummaries,
  },
  {
    name: "imports",
    queue: "upkeep",
    storesDue: (now) => sql`SELECT DISTINCT "storeId" FROM "Import" WHERE ${isDue("dueAt", now)}`,
    dueColumns: [["Import", "dueAt"]],
    run: finishImports,
  },
  { name: "backup", queue: "upkeep", findStoresDue: storesDueBackup, run: backUpDaily },
];

export const MAINTAIN: JobKind = { queue: "schedule", name: "maintain" };

export const REPEATING_WORK: RepeatingWork[] = [
  {
    ...TICK,
    everyMs: 5000,
    async run(app: App): Promise<void> {
      await tick(app);
      await writeJournal(app);
    },
  },
  {
    ...MAINTAIN,
    everyMs: MINUTE,
    async run(app: App): Promise<void> {
      await forgetPastMinutes(app.db, app.clock.now());
      await app.database.maintain();
      for (const work of STORE_WORK) await app.queues.addForStores(work, (await work.findStoresDue?.(app)) ?? []);
    },
  },
];

/** A queue that is down keeps its callers waiting. */
const WAKING_PATIENCE_MS = 500;

/** For an answer that should not wait for the next tick. It never fails, since that tick would still send it. */
export async function wakeSending(app: App, storeId: string): Promise<void> {
  const waking = app.queues
    .addForStores(SEND, [storeId])
    .catch((err) => app.log.warn({ err }, "could not wake a worker; the next tick will"));
  await Promise.race([waking, pause(WAKING_PATIENCE_MS, undefined, { ref: false })]);
}

export async function runJob(app: App, { name, data }: Job): Promise<void> {
  if (name === RECOMPUTE.name) return recompute(app, data.ids);
  const work = STORE_WORK.find((kind) => kind.name === name);
  if (!work) return REPEATING_WORK.find((kind) => kind.name === name)?.run(app);
  if ((await work.run(app, data.storeId)) === true) await app.queues.addForStores(work, [data.storeId]);
}

const dueRow = z.record(z.string(), z.array(z.string()));

/** Queues a job for each store that has work due, found by one query. Returns whether there was any. */
export async function tick(app: App): Promise<boolean> {
  const now = sql`${timestamp(app.clock.now())}::timestamp`;
  const lists = STORE_WORK.flatMap(({ name, storesDue }) =>
    storesDue ? sql`ARRAY(${storesDue(now)}) AS ${raw(`"${name}"`)}` : [],
  );
  const [due] = await selectRows(app.db, dueRow, sql`SELECT ${join(lists)}`);
  for (const work of STORE_WORK) await app.queues.addForStores(work, due[work.name] ?? []);
  return Object.values(due).some((stores) => stores.length > 0);
}

const nextRow = z.object({ next: z.number().nullable() });

/** The first time after this one at which work falls due, other than polling for replies. */
export async function nextDueTime(db: Db, time: number): Promise<number | null> {
  const firsts = STORE_WORK.flatMap(({ dueColumns = [] }) => dueColumns).map(([table, name]) => {
    const column = raw(`"${name}"`);
    return sql`(SELECT min(${column}) FROM ${raw(`"${table}"`)} WHERE ${column} > ${timestamp(time)}::timestamp)`;
  });
  const [{ next }] = await selectRows(
    db,
    nextRow,
    sql`SELECT ${epochMs("next")} AS next FROM least(${join(firsts)}) next`,
  );
  return next;
}
