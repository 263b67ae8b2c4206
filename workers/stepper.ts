import type { Job, Worker } from "bullmq";
import { flushWakeUps } from "../src/forecast/stale-marks.js";
import { nextDueTime, tick } from "../src/operations/due-work.js";
import type { App } from "../src/platform/app.js";
import type { ManualClock } from "../src/platform/clock.js";
import { startWorkers, stopWorkers } from "./index.js";

/** Enough for work that waits on other work: the day's start, then states, then texts and the digest. */
const MOST_TICKS_AT_ONE_TIME = 6;

/**
 * Runs the real workers against a clock that is moved by hand. BullMQ's schedulers keep real time, so this runs the
 * same ticks itself and waits for the queues to drain.
 */
export class Stepper {
  private readonly workers: Worker[];
  private readonly running = new Set<string>();
  private finished = 0;
  private failure: Error | null = null;
  private onFinish: () => void = (): void => {};

  constructor(
    private readonly app: App,
    private readonly clock: ManualClock,
  ) {
    this.workers = startWorkers(app);
    const keyOf = (job: Job | undefined): string => `${job?.queueName} ${job?.id}`;
    const finish = (job: Job | undefined, failure: Error | null): void => {
      this.running.delete(keyOf(job));
      this.finished++;
      this.failure ??= failure;
      this.onFinish();
    };
    for (const worker of this.workers) {
      worker.on("active", (job) => this.running.add(keyOf(job)));
      worker.on("completed", (job) => finish(job, null)).on("failed", finish);
    }
  }

  /** Waits until no job is left. Throws if one failed. */
  drain(): Promise<void> {
    return this.drainAfter(0);
  }

  /** Asks the queues only when they may be empty: no job is running, and `leastFinished` have finished in all. */
  private async drainAfter(leastFinished: number): Promise<void> {
    for (;;) {
      const finishedBefore = this.finished;
      const nextFinish = new Promise<void>((resolve) => {
        this.onFinish = resolve;
      });
      await flushWakeUps(this.app);
      const mayBeDrained = this.running.size === 0 && this.finished >= leastFinished;
      const isDrained = mayBeDrained && (await this.app.queues.isDrained());
      const { failure } = this;
      this.failure = null;
      if (failure) throw failure;
      if (!isDrained) await nextFinish;
      else if (this.finished === finishedBefore) return;
    }
  }

  /** Moves the clock straight to `time`, as if the workers had been down, and does what is then due. */
  async jumpTo(time: number): Promise<void> {
    await this.drain();
    this.clock.set(time);
    for (let ticks = 0; ticks < MOST_TICKS_AT_ONE_TIME; ticks++) {
      const { finished } = this;
      if (!(await tick(this.app))) return;
      await this.drainAfter(finished + 1);
    }
  }

  /** Moves the clock to `time`, stopping at each moment on the way at which work falls due. */
  async runTo(time: number): Promise<void> {
    await this.jumpTo(this.clock.now());
    while (this.clock.now() < time) {
      await this.jumpTo(Math.min(time, (await nextDueTime(this.app.db, this.clock.now())) ?? time));
    }
  }

  stop(): Promise<void> {
    return stopWorkers(this.workers);
  }
}
