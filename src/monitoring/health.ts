import { setTimeout as pause } from "node:timers/promises";
import type { App } from "../platform/app.js";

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
