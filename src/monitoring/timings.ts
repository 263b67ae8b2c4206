import type { Job, Worker } from "bullmq";
import { Histogram, Registry } from "prom-client";
import { type App, perApp } from "../platform/app.js";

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
