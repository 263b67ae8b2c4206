import { createPostgresBackend, type Job, type JobsOptions, Queue, Worker } from "bullmq";
import { Redis } from "ioredis";
import type pg from "pg";
import { systemClock } from "./clock.js";
import type { Storage } from "./config.js";
import type { Log } from "./log.js";

/** How many jobs of each queue a process runs at once. */
const CONCURRENCY = {
  recompute: 2,
  // Apart from `recompute`, so that a visit never queues behind a thousand stores' refreshes.
  review: 2,
  send: 4,
  upkeep: 4,
  schedule: 2,
} as const;

export type QueueName = keyof typeof CONCURRENCY;
export const QUEUE_NAMES = Object.keys(CONCURRENCY) as QueueName[];

/** Enough of a kind of work to queue a job for it. A job only wakes a worker, which reads what is due from the database. */
export interface JobKind {
  queue: QueueName;
  name: string;
}

/** Looks for work that has fallen due. */
export const TICK: JobKind = { queue: "schedule", name: "tick" };

// No job is kept or retried: whatever a failed one left undone is still due at the next tick.
const JOB_OPTIONS = { removeOnComplete: true, removeOnFail: true };
const QUEUE_OPTIONS = { defaultJobOptions: JOB_OPTIONS, streams: { events: { maxLen: 100 } } };

// A killed worker's job holds up its store until the lock lapses. Any job may run twice, so the lock can be short.
const WORKER_OPTIONS = { lockDuration: 10_000, stalledInterval: 5000, runRetryDelay: 2000 };

interface Backend {
  queue(name: string): Queue;
  worker(name: string, process: (job: Job) => Promise<void>, concurrency: number): Worker;
  close(): void;
}

function postgresBackend(connection: pg.Pool): Backend {
  // Each queue and each worker listens to the pool.
  connection.setMaxListeners(0);
  // The two backends differ in their type parameters alone.
  return {
    queue: (name) => new Queue(name, { ...QUEUE_OPTIONS, connection }, createPostgresBackend) as unknown as Queue,
    worker: (name, process, concurrency) =>
      new Worker(
        name,
        process,
        { ...WORKER_OPTIONS, connection, concurrency },
        createPostgresBackend,
      ) as unknown as Worker,
    close: (): void => {},
  };
}

function redisBackend(url: string, log: Log): Backend {
  // While Redis is away a producer fails at once, and a worker waits.
  const producer = new Redis(url, { enableOfflineQueue: false });
  // Not lazyConnect: a BullMQ worker whose first try at connecting fails would never work.
  const consumer = new Redis(url, { maxRetriesPerRequest: null });
  for (const client of [producer, consumer]) client.on("error", (err) => log.debug({ err }, "Redis is unreachable"));
  return {
    queue: (name) => new Queue(name, { ...QUEUE_OPTIONS, connection: producer }),
    worker: (name, process, concurrency) =>
      new Worker(name, process, { ...WORKER_OPTIONS, connection: consumer, concurrency }),
    close: (): void => {
      producer.disconnect();
      consumer.disconnect();
    },
  };
}

export class Queues {
  private readonly backend: Backend;
  private readonly queues: Record<QueueName, Queue>;
  /** For each queue that may hold jobs added by this process, how many it has added. */
  private readonly added = new Map<QueueName, number>();
  private isClosed = false;

  constructor(
    storage: Storage,
    pool: pg.Pool,
    private readonly log: Log,
  ) {
    this.backend = storage.mode === "servers" ? redisBackend(storage.redisUrl, log) : postgresBackend(pool);
    const open = (name: QueueName): Queue =>
      this.backend.queue(name).on("error", (err) => log.debug({ err, queue: name }, "queue error"));
    this.queues = Object.fromEntries(QUEUE_NAMES.map((name) => [name, open(name)])) as Record<QueueName, Queue>;
  }

  /**
   * A store has at most one job of a kind waiting and one running. So a big store takes its turn with the others,
   * and a job with more to do can queue itself again.
   */
  async addForStores(kind: JobKind, storeIds: string[]): Promise<void> {
    for (const storeId of storeIds) {
      await this.add(kind, { storeId }, { deduplication: { id: `${kind.name}-${storeId}`, keepLastIfActive: true } });
    }
  }

  async add({ queue, name }: JobKind, data: object = {}, options?: JobsOptions): Promise<void> {
    // A wake-up that was still being gathered is left to the next tick.
    if (this.isClosed) return;
    await this.queues[queue].add(name, data, options);
    this.added.set(queue, (this.added.get(queue) ?? 0) + 1);
  }

  /** Whether every job that this process added has ended. Asks only the queues where one may not have. */
  async isDrained(): Promise<boolean> {
    for (const [name, added] of this.added) {
      if ((await this.queues[name].getJobCountByTypes("waiting", "active")) > 0) return false;
      if (this.added.get(name) === added) this.added.delete(name);
    }
    return true;
  }

  async ensureSchedule({ queue, name }: JobKind, everyMs: number): Promise<void> {
    const schedule = this.queues[queue];
    const next = (await schedule.getJobScheduler(name))?.next;
    // BullMQ keeps real time, and after the machine's clock is set back it would wait out the difference.
    if (next !== undefined && Math.abs(next - systemClock.now()) <= 2 * everyMs) return;
    await schedule.removeJobScheduler(name);
    await schedule.upsertJobScheduler(name, { every: everyMs }, { name, opts: JOB_OPTIONS });
  }

  work(queue: QueueName, process: (job: Job) => Promise<void>, concurrency: number = CONCURRENCY[queue]): Worker {
    return this.backend
      .worker(queue, process, concurrency)
      .on("failed", (job, err) => this.log.error({ err, job: job?.name, storeId: job?.data.storeId }, "job failed"))
      .on("error", (err) => this.log.warn({ err, queue }, "worker error"));
  }

  /** How many jobs wait in each queue. */
  async waiting(): Promise<Record<string, number>> {
    const counts = QUEUE_NAMES.map(async (name) => [name, await this.queues[name].getJobCountByTypes("waiting")]);
    return Object.fromEntries(await Promise.all(counts));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all(Object.values(this.queues).map((queue) => queue.close()));
    this.backend.close();
  }
}
