import type { Worker } from "bullmq";
import { REPEATING_WORK, runJob } from "../src/operations/due-work.js";
import { areQueuesUp } from "../src/operations/monitoring/health.js";
import { timeJobs } from "../src/operations/monitoring/metrics.js";
import type { App } from "../src/platform/app.js";
import { QUEUE_NAMES } from "../src/platform/queues.js";

const RESCHEDULE_EVERY = 15_000;

/** Starts a worker for each queue. They do nothing until a job comes. */
export function startWorkers(app: App): Worker[] {
  return QUEUE_NAMES.map((queue) => app.queues.work(queue, (job) => runJob(app, job)));
}

/** Lets running jobs finish. */
export async function stopWorkers(workers: Worker[]): Promise<void> {
  await Promise.all(workers.map((worker) => worker.close()));
}

/** Runs the workers and their ticks in real time. Returns the function that stops them. */
export async function runWorkers(app: App): Promise<() => Promise<void>> {
  const workers = startWorkers(app);
  for (const worker of workers) timeJobs(app, worker);
  const schedule = (): Promise<unknown> =>
    Promise.all(REPEATING_WORK.map((work) => app.queues.ensureSchedule(work, work.everyMs))).catch((err: unknown) =>
      app.log.warn({ err }, "could not schedule the ticks"),
    );
  void schedule();
  // Emptying Redis takes the schedulers with it.
  const timer = setInterval(schedule, RESCHEDULE_EVERY);
  return async (): Promise<void> => {
    clearInterval(timer);
    // Without Redis no job can be marked done, and waiting for that would never end.
    if (await areQueuesUp(app)) await stopWorkers(workers);
    else await Promise.all(workers.map((worker) => worker.close(true)));
  };
}
