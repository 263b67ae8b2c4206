import { z } from "zod";
import { CardEntryKind } from "../../generated/prisma/client.js";
import { MessageStatus } from "../../generated/prisma/enums.js";
import { CHURN_STATES } from "../../model/churn-rule.js";
import { type Db, epochMs, selectRows, sql } from "../../platform/database/sql.js";
import { formatInstant, startOfVisitDay } from "../../platform/local-time.js";
import type { Store } from "../../stores/store.js";
import { IS_COUNTED, IS_PUBLISHED } from "../../visits/counted-visits.js";

const state = z.enum(CHURN_STATES);
const timed = z.object({ at: z.string() });
const stamped = timed.extend({ key: z.string(), stamps: z.int(), undone: z.boolean() });

export const eventSchema = z.discriminatedUnion("type", [
  stamped.extend({ type: z.literal("visit"), amount: z.int().nullable(), imported: z.boolean() }),
  stamped.extend({ type: z.literal("card"), kind: z.enum(CardEntryKind) }),
  timed.extend({
    type: z.literal("text"),
    kind: z.string(),
    status: z.enum(MessageStatus),
    reasonCode: z.string().nullable(),
    body: z.string(),
  }),
  timed.extend({ type: z.literal("reply"), body: z.string(), intent: z.string() }),
  timed.extend({ type: z.literal("consent"), action: z.enum(["granted", "withdrawn"]), source: z.string() }),
  timed.extend({ type: z.literal("state"), from: state.nullable(), to: state }),
]);

/** As the database gives it: the event has no time in words yet, and a change of state may have only its day. */
const eventRow = z.object({
  time: z.number().nullable(),
  day: z.int(),
  event: z.preprocess((event) => ({ ...Object(event), at: "" }), eventSchema),
});

export type TimelineEvent = z.output<typeof eventSchema>;

/** All that has happened to a customer, or the latest `limit` events of it, newest first. */
export async function loadTimeline(db: Db, store: Store, id: number, limit?: number): Promise<TimelineEvent[]> {
  const at = sql`${epochMs("at")} AS time`;
  const latest = sql`"customerId" = ${id} ORDER BY 1 DESC LIMIT ${limit ?? null}::int`;
  // A change of state has only a day. It is put at that day's first visit, which caused it, or else at the day's start.
  const rows = await selectRows(
    db,
    eventRow,
    sql`
    (SELECT (SELECT ${epochMs("min(at)")} FROM "Visit" v WHERE "customerId" = ${id} AND day = t.day AND ${IS_COUNTED}) AS time, day,
       json_build_object('type', 'state', 'from', "from", 'to', "to") AS event
     FROM "Transition" t WHERE "customerId" = ${id} ORDER BY day DESC, id DESC LIMIT ${limit ?? null}::int)
    UNION ALL (SELECT ${at}, 0, json_build_object('type', 'reply', 'body', body, 'intent', intent) FROM "Reply" WHERE ${latest})
    UNION ALL (SELECT ${at}, 0, json_build_object('type', 'text', 'kind', kind, 'status', status, 'reasonCode', reason, 'body', body)
      FROM "Message" WHERE ${latest})
    UNION ALL (SELECT ${at}, 0, json_build_object('type', 'consent', 'action', action, 'source', source)
      FROM "ConsentEvent" WHERE ${latest})
    UNION ALL (SELECT ${at}, 0, json_build_object('type', 'card', 'key', key, 'kind', kind, 'stamps', stamps,
      'undone', "undoneAt" IS NOT NULL) FROM "CardEntry" WHERE ${latest})
    UNION ALL (SELECT ${at}, 0, json_build_object('type', 'visit', 'key', key, 'amount', amount, 'stamps', stamps,
      'imported', "importId" IS NOT NULL, 'undone', "undoneAt" IS NOT NULL)
      FROM "Visit" v WHERE "matchedTo" IS NULL AND ${IS_PUBLISHED} AND ${latest})`,
  );
  return rows
    .map(({ time, day, event }) => ({ time: time ?? startOfVisitDay(day, store.zone), event }))
    .sort((a, b) => b.time - a.time)
    .slice(0, limit)
    .map(({ time, event }) => ({ ...event, at: formatInstant(time, store.zone) }));
}
