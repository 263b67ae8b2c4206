import type { Worker } from "bullmq";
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
  private finished = 0;
  private failure: Error | null = null;
  private onFinish: () => void = (): void => {};

  constructor(
    private readonly app: App,
    private readonly clock: ManualClock,
  ) {
    this.workers = startWorkers(app);
    const finish = (failure: Error | null): void => {
      this.finished++;
      this.failure ??= failure;
      this.onFinish();
    };
    for (const worker of this.workers)
      worker.on("completed", () => finish(null)).on("failed", (_, error) => finish(error));
  }

  /** Waits until no job is left. Throws if one failed. */
  async drain(): Promise<void> {
    for (;;) {
      const finishedBefore = this.finished;
      const nextFinish = new Promise<void>((resolve) => {
        this.onFinish = resolve;
      });
      await flushWakeUps(this.app);
      const isDrained = await this.app.queues.isDrained();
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
      if (!(await tick(this.app))) return;
      await this.drain();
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
