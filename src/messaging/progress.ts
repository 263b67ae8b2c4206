import type { MessageStatus } from "../generated/prisma/client.js";
import { type App, perApp } from "../platform/app.js";
import { Batcher } from "../platform/batching.js";
import { records, retryingRaces, sql } from "../platform/database/sql.js";

/** News of a text may come late, twice or out of order, so its status only ever moves rightwards. */
export const PROGRESS: MessageStatus[] = ["sending", "unknown", "accepted", "sent", "delivered"];

export interface Progress {
  id: string;
  storeId: string;
  sid: string;
  status: "accepted" | "sent" | "delivered";
  /** When to ask Twilio again. */
  dueAt: string | null;
}

const COLUMNS = `id uuid, "storeId" uuid, sid text, status "MessageStatus", "dueAt" timestamp`;

async function save(app: App, news: Progress[]): Promise<never[]> {
  const order = sql`${PROGRESS}::text[]::"MessageStatus"[]`;
  const statement = sql`
    WITH furthest AS (
      SELECT DISTINCT ON (id, "storeId") * FROM ${records(news, COLUMNS)}
      ORDER BY id, "storeId", array_position(${order}, status) DESC
    ), moved AS (
      UPDATE "Message" m SET status = r.status, sid = r.sid, reason = NULL, "dueAt" = r."dueAt" FROM furthest r
      WHERE m.id = ANY(ARRAY(SELECT id FROM furthest)) AND m.id = r.id AND m."storeId" = r."storeId"
        AND array_position(${order}, m.status) < array_position(${order}, r.status)
      RETURNING m."customerId", m.status
    )
    UPDATE "Customer" SET "failedTexts" = 0
    WHERE id = ANY(ARRAY(SELECT "customerId" FROM moved WHERE status = 'delivered')) AND "failedTexts" > 0`;
  await retryingRaces(() => app.db.$executeRaw(statement));
  return [];
}

const saves = perApp((app) => new Batcher<Progress, void>((news) => save(app, news), { size: 500 }));

/** Resolves once it is stored. News that arrives together shares a commit. */
export function recordProgress(app: App, progress: Progress): Promise<void> {
  return saves(app).add(progress);
}
