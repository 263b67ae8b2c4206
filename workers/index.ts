import type { Worker } from "bullmq";
import { areQueuesUp } from "../src/operations/monitoring/health.js";
import { timeJobs } from "../src/operations/monitoring/metrics.js";
import type { App } from "../src/platform/app.js";
import { MINUTE } from "../src/platform/clock.js";
import {
  recomputeProcessors,
  reviewProcessors,
  scheduleProcessors,
  sendProcessors,
  upkeepProcessors,
} from "./processors.js";

const TICK_EVERY = 5000;

/** Starts a worker for each queue. They do nothing until a job comes. */
export function startWorkers(app: App): Worker[] {
  return [
    app.queues.work("recompute", recomputeProcessors(app), 2),
    app.queues.work("review", reviewProcessors(app), 2),
    app.queues.work("send", sendProcessors(app), 4),
    app.queues.work("upkeep", upkeepProcessors(app), 4),
    app.queues.work("schedule", scheduleProcessors(app), 2),
  ];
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
    Promise.all([app.queues.ensureSchedule("tick", TICK_EVERY), app.queues.ensureSchedule("maintain", MINUTE)]).catch(
      (err: unknown) => app.log.warn({ err }, "could not schedule the ticks"),
    );
  void schedule();
  // Emptying Redis takes the schedulers with it.
  const timer = setInterval(schedule, 3 * TICK_EVERY);
  return async (): Promise<void> => {
    clearInterval(timer);
    // Without Redis no job can be marked done, and waiting for that would never end.
    if (await areQueuesUp(app)) await stopWorkers(workers);
    else await Promise.all(workers.map((worker) => worker.close(true)));
  };
}
