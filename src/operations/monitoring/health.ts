import { setTimeout as pause } from "node:timers/promises";
import { Redis, ReplyError } from "ioredis";
import type { App } from "../../platform/app.js";
import { messageOf, Refusal } from "../../platform/errors.js";

const PATIENCE_MS = 3000;

/** The answer, or null if it fails or is slow to come: a server that is cut off says nothing at all. */
export function promptly<Answer>(question: Promise<Answer>): Promise<Answer | null> {
  return Promise.race([question.catch(() => null), pause(PATIENCE_MS, null, { ref: false })]);
}

export async function isDatabaseUp(app: App): Promise<boolean> {
  return (await promptly(app.database.pool.query("SELECT"))) !== null;
}

export async function areQueuesUp(app: App): Promise<boolean> {
  return (await promptly(app.queues.waiting())) !== null;
}

/** Refuses a Redis that turns us away, which no waiting will mend. One that is down may come back, and can wait. */
export async function checkRedis({ config: { storage }, log }: App): Promise<void> {
  if (storage.mode !== "servers") return;
  const client = new Redis(storage.redisUrl, { retryStrategy: null, connectTimeout: 2000, commandTimeout: 2000 });
  const failure = await new Promise<unknown>((resolve) => {
    client.on("error", resolve);
    client.ping().then(() => resolve(null), resolve);
  });
  client.disconnect();
  const place = `Redis at ${new URL(storage.redisUrl).host}`;
  // LOADING is the one reply that passes by itself.
  if (failure instanceof ReplyError && !messageOf(failure).startsWith("LOADING"))
    throw new Refusal(`${place} cannot be used: ${messageOf(failure).replace(/\.$/, "")}. Check REDIS_URL.`);
  if (failure)
    log.warn({ err: failure }, `${place} does not answer. Visits are kept; forecasts and texts wait for it.`);
}
