import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import { Pool } from "undici";
import type { App } from "../../src/platform/app.js";
import type { CreatedStore } from "../../src/stores/create-store.js";
import type { Question, StaleSample } from "./contender.js";
import { millisecondsOf, note, preciseNow, quantile } from "./measure.js";
import { phoneOf, seedCafe } from "./seed.js";
import { type Env, type Mode, withApp, withStorage } from "./storage.js";

const CUSTOMERS = 20_000;
const CONNECTIONS = 256;
const WARM_UP_SECONDS = 3;
const SECONDS = 6;
const SAMPLE_EVERY_MS = 100;
const FLOOR = { batches: 100, size: 500 };

/** Coprime with the number of customers, so that each has a turn before any has another. */
const STRIDE = 7919;

let posted = 0;

/** Tablets and the design that they post to. One visit in ten is a new customer's. */
class Run {
  private readonly pool: Pool;

  constructor(
    private readonly child: ChildProcess,
    url: string,
    private readonly token: string,
  ) {
    this.pool = new Pool(url, { connections: CONNECTIONS });
  }

  async ask<Answer>(question: Question): Promise<Answer> {
    this.child.send(question);
    return (await once(this.child, "message"))[0];
  }

  /** Resolves with the body of the reply. */
  post(): Promise<string> {
    const index = posted++;
    const phone = phoneOf(index % 10 === 0 ? CUSTOMERS + index : (index * STRIDE) % CUSTOMERS);
    const headers = { authorization: `Bearer ${this.token}`, "content-type": "application/json" };
    const body = JSON.stringify({ id: `visit-${index}`, phone, amount: 450 });
    // The handler interface spares the shared processor a stream for each reply.
    return new Promise((resolve, reject) => {
      let reply = "";
      this.pool.dispatch(
        { method: "POST", path: "/v1/visits", headers, body },
        {
          onRequestStart: () => {},
          onResponseStart: (_, status) => status !== 201 && reject(new Error(`A visit got status ${status}.`)),
          onResponseData: (_, chunk) => {
            reply += chunk;
          },
          onResponseEnd: () => resolve(reply),
          onResponseError: (_, error) => reject(error),
        },
      );
    });
  }

  /** Visits a second, from the first request until the last forecast is stored. */
  async peak(seconds: number): Promise<number> {
    const [start, before] = [performance.now(), posted];
    const postUntilTimeIsUp = async (): Promise<void> => {
      while (performance.now() - start < seconds * 1000) await this.post();
    };
    await Promise.all(Array.from({ length: CONNECTIONS }, postUntilTimeIsUp));
    await this.ask("until-fresh");
    return ((posted - before) * 1000) / (performance.now() - start);
  }

  /** Posts at a steady rate whether or not replies keep up, and times each visit from when it was meant to go. */
  async latencies(rate: number): Promise<{ replyP99Ms: number; freshP99Ms: number }> {
    const samples: StaleSample[] = [];
    const replies: Promise<{ dueAt: number; repliedAt: number; body: string }>[] = [];
    let isPosting = true;
    const sampling = (async (): Promise<void> => {
      for (let isLast = false; !isLast || samples[samples.length - 1].ids.length > 0; await pause(SAMPLE_EVERY_MS)) {
        isLast = !isPosting;
        samples.push(await this.ask("who-is-stale"));
      }
    })();
    for (const start = preciseNow(); replies.length < rate * SECONDS; await pause(1)) {
      while (replies.length < ((preciseNow() - start) * rate) / 1000) {
        const dueAt = start + (replies.length * 1000) / rate;
        replies.push(this.post().then((body) => ({ dueAt, repliedAt: preciseNow(), body })));
      }
    }
    const visits = await Promise.all(replies);
    isPosting = false;
    await sampling;
    const looks = samples.map((sample) => ({ ...sample, stale: new Set(sample.ids) }));
    const untilFresh = visits.map(({ dueAt, repliedAt, body }) => {
      const { customerId } = JSON.parse(body);
      return (
        (looks.find(({ askedAt, stale }) => askedAt >= repliedAt && !stale.has(customerId))?.answeredAt ?? Infinity) -
        dueAt
      );
    });
    return {
      replyP99Ms: quantile(
        visits.map(({ dueAt, repliedAt }) => repliedAt - dueAt),
        0.99,
      ),
      freshP99Ms: quantile(untilFresh, 0.99),
    };
  }

  async close(): Promise<void> {
    await this.pool.close();
    this.child.disconnect();
    await once(this.child, "exit");
  }
}

async function withRun<Result>(
  design: string,
  env: Env,
  store: CreatedStore,
  work: (run: Run) => Promise<Result>,
): Promise<Result> {
  const child = fork(new URL("contender.ts", import.meta.url), [design, store.id], { env });
  const [url] = await once(child, "message");
  const run = new Run(child, url, store.tabletToken);
  try {
    await run.peak(WARM_UP_SECONDS);
    return await work(run);
  } finally {
    await run.close();
  }
}

async function floor({ db }: App, storeId: string): Promise<number> {
  const ms = await millisecondsOf(async () => {
    for (let batch = 0; batch < FLOOR.batches; batch++) {
      const numbers = Array.from({ length: FLOOR.size }, (_, index) => batch * FLOOR.size + index);
      await db.$executeRaw`
        INSERT INTO "Visit" ("storeId", key, "customerId", at, day, amount, stamps)
        SELECT ${storeId}::uuid, 'floor-' || n, 1 + (n * ${STRIDE}) % ${CUSTOMERS}, 'epoch', 0, 450, 1 FROM unnest(${numbers}::int[]) n`;
    }
  });
  return (FLOOR.batches * FLOOR.size * 1000) / ms;
}

/** Visits a second over HTTP until their forecasts are stored, beside the textbook design and bare inserts. */
export function ingest(mode: Mode): Promise<object> {
  return withStorage(mode, async (env) => {
    note(`${mode}: seeding ${CUSTOMERS} customers`);
    const store = await withApp(env, (app) => seedCafe(app, CUSTOMERS));
    note(`${mode}: the textbook design`);
    const textbook = await withRun("textbook", env, store, (run) => run.peak(SECONDS));
    note(`${mode}: Regulars`);
    const ours = await withRun("regulars", env, store, async (run) => {
      const visitsPerSecond = await run.peak(SECONDS);
      return { visitsPerSecond, atHalfOfPeak: await run.latencies(visitsPerSecond / 2) };
    });
    const inserts = await withApp(env, (app) => floor(app, store.id));
    return { ...ours, textbook, floor: inserts, timesTextbook: ours.visitsPerSecond / textbook };
  });
}
