import type { Job, Worker } from "bullmq";
import { Counter, Gauge, Histogram, Registry } from "prom-client";
import { z } from "zod";
import { type App, perApp } from "../../platform/app.js";
import { HOUR, MINUTE } from "../../platform/clock.js";
import { keptBackups } from "../../platform/database/backup-folder.js";
import { selectRows, sql, timestamp } from "../../platform/database/sql.js";
import { promptly } from "./health.js";

const SECONDS = [0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30];

interface Timings {
  registry: Registry;
  requests: Histogram<"method" | "route" | "status">;
  jobs: Histogram<"name" | "outcome">;
}

/** What this process has done since it started. */
export const timingsOf = perApp((): Timings => {
  const registry = new Registry();
  const histogram = <Label extends string>(name: string, help: string, labelNames: Label[]): Histogram<Label> =>
    new Histogram({ name, help, labelNames, buckets: SECONDS, registers: [registry] });
  return {
    registry,
    requests: histogram("regulars_request_seconds", "Time to answer a request", ["method", "route", "status"]),
    jobs: histogram("regulars_job_seconds", "Time to run a job", ["name", "outcome"]),
  };
});

export function timeJobs(app: App, worker: Worker): void {
  const record = (outcome: string, job?: Job): void => {
    if (!job?.processedOn || !job.finishedOn) return;
    timingsOf(app).jobs.observe({ name: job.name, outcome }, (job.finishedOn - job.processedOn) / 1000);
  };
  worker.on("completed", (job) => record("done", job)).on("failed", (job) => record("failed", job));
}

const LATE_AFTER = 15 * MINUTE;

const figuresRow = z.object({
  stale: z.int(),
  late: z.int(),
  paused: z.int(),
  texts: z.record(z.string(), z.int()).nullable(),
});

async function readFigures(app: App): Promise<z.output<typeof figuresRow>> {
  const now = app.clock.now();
  const [figures] = await selectRows(
    app.db,
    figuresRow,
    sql`SELECT (SELECT count(*) FROM "Stale") AS stale,
      (SELECT count(*) FROM "Store" WHERE live AND "pausedReason" IS NOT NULL) AS paused,
      (SELECT count(*) FROM "Forecast" f JOIN "Store" s ON s.id = f."storeId"
       WHERE f."textDueAt" < ${timestamp(now - LATE_AFTER)}::timestamp AND s."pausedReason" IS NULL) AS late,
      (SELECT json_object_agg(status, count) FROM (
        SELECT status, count(*) FROM "Store" s, LATERAL (
          SELECT status FROM "Message" WHERE "storeId" = s.id AND at > ${timestamp(now - 24 * HOUR)}::timestamp OFFSET 0
        ) recent GROUP BY status) counts) AS texts`,
  );
  return figures;
}

/** Prometheus's text format. The state of things is read now, so it costs nothing between scrapes. */
export async function renderMetrics(app: App): Promise<string> {
  const state = new Registry();
  const registers = [state];
  const gauge = (name: string, help: string, value: number | undefined): void => {
    if (value !== undefined) new Gauge({ name, help, registers }).set(value);
  };
  const gauges = (name: string, help: string, label: string, values: Record<string, number> | null): void => {
    const family = new Gauge({ name, help, labelNames: [label], registers });
    for (const [key, value] of Object.entries(values ?? {})) family.set({ [label]: key }, value);
  };

  const [figures, waiting] = await Promise.all([promptly(readFigures(app)), promptly(app.queues.waiting())]);
  gauges("regulars_up", "Whether a part answers", "part", { database: figures ? 1 : 0, queues: waiting ? 1 : 0 });
  gauges("regulars_waiting_jobs", "Jobs waiting for a worker", "queue", waiting);
  gauge("regulars_stale_customers", "Customers whose forecast is out of date", figures?.stale);
  gauge("regulars_late_texts", "Texts still waiting 15 minutes after their time", figures?.late);
  gauge("regulars_paused_stores", "Live stores whose texts are paused", figures?.paused);
  gauges("regulars_recent_texts", "Texts of the last 24 hours", "status", figures?.texts ?? null);

  const { backups } = app.config;
  if (backups?.kept) {
    const at = keptBackups(backups.folder).at(-1)?.at ?? 0;
    gauge("regulars_last_backup_timestamp_seconds", "When the newest automatic backup was made", at / 1000);
  }
  gauge("process_resident_memory_bytes", "Resident memory", process.memoryUsage.rss());
  const { user, system } = process.cpuUsage();
  new Counter({ name: "process_cpu_seconds_total", help: "CPU time", registers }).inc((user + system) / 1e6);
  return Registry.merge([state, timingsOf(app).registry]).metrics();
}
