import { createPostgresBackend, type Job, type JobsOptions, Queue, Worker } from "bullmq";
import { Redis } from "ioredis";
import type pg from "pg";
import { systemClock } from "./clock.js";
import type { Storage } from "./config.js";
import type { Log } from "./log.js";

type ForStore = { storeId: string };

/** Each queue's jobs and what they carry. A job only wakes a worker, which reads what is due from the database. */
export interface Jobs {
  recompute: { customers: { ids: number[] } };
  /** Apart from `recompute`, so that a visit never queues behind a thousand stores' refreshes. */
  review: { review: ForStore };
  send: { send: ForStore; reconcile: ForStore };
  upkeep: {
    daily: ForStore;
    digest: ForStore;
    summary: ForStore;
    alert: ForStore;
    backup: ForStore;
    imports: ForStore;
  };
  schedule: { tick: object; maintain: object };
}

export type QueueName = keyof Jobs;
export type Processors<Name extends QueueName> = {
  [JobName in keyof Jobs[Name]]: (data: Jobs[Name][JobName]) => Promise<void>;
};
type StoreJob<Name extends QueueName> = string &
  { [JobName in keyof Jobs[Name]]: Jobs[Name][JobName] extends ForStore ? JobName : never }[keyof Jobs[Name]];

const QUEUE_NAMES: QueueName[] = ["recompute", "review", "send", "upkeep", "schedule"];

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

  async add<Name extends QueueName, JobName extends string & keyof Jobs[Name]>(
    queue: Name,
    name: JobName,
    data: Jobs[Name][JobName],
  ): Promise<void> {
    await this.push(queue, name, data);
  }

  /**
   * A store has at most one job of a name waiting and one running. So a big store takes its turn with the others,
   * and a job with more to do can queue itself again.
   */
  async addForStores<Name extends QueueName>(queue: Name, name: StoreJob<Name>, storeIds: string[]): Promise<void> {
    for (const storeId of storeIds) {
      await this.push(
        queue,
        name,
        { storeId },
        { deduplication: { id: `${name}-${storeId}`, keepLastIfActive: true } },
      );
    }
  }

  private async push(queue: QueueName, name: string, data: unknown, options?: JobsOptions): Promise<void> {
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

  async ensureSchedule(name: keyof Jobs["schedule"], everyMs: number): Promise<void> {
    const { schedule } = this.queues;
    const next = (await schedule.getJobScheduler(name))?.next;
    // BullMQ keeps real time, and after the machine's clock is set back it would wait out the difference.
    if (next !== undefined && Math.abs(next - systemClock.now()) <= 2 * everyMs) return;
    await schedule.removeJobScheduler(name);
    await schedule.upsertJobScheduler(name, { every: everyMs }, { name, opts: JOB_OPTIONS });
  }

  work<Name extends QueueName>(queue: Name, processors: Processors<Name>, concurrency: number): Worker {
    const process = (job: Job): Promise<void> => processors[job.name as keyof Jobs[Name]](job.data);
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
