import type { App } from "../../platform/app.js";
import { MINUTE } from "../../platform/clock.js";
import type { Store } from "../../stores/store.js";
import { type Channel, describeFault, type Fault } from "../channels/channel.js";
import { setUpChannels } from "../channels/index.js";
import { pauseForFault } from "../pause.js";
import { receiveReply } from "./receive-reply.js";

const FRESH_FOR = MINUTE;

/** A short outage mends itself. After this many failures in a row, the owner must hear of it. */
const A_DAY_OF_POLLS = 24 * 60;

/** With webhooks, polling only catches what they lost. */
const BACKSTOP_EVERY = 30 * MINUTE;

/** A provider's lists can run a quarter of an hour late. */
const LIST_LAG = 30 * MINUTE;

async function recordFailure(app: App, storeId: string, channel: Channel, fault: Fault): Promise<void> {
  app.log.warn({ storeId, code: fault.code }, `could not read replies: ${fault.reason}`);
  const { failedPolls } = await app.db.sender.update({
    where: { storeId },
    data: { failedPolls: { increment: 1 }, pollDueAt: new Date(app.clock.now() + FRESH_FOR) },
  });
  if (fault.kind !== "account" && failedPolls % A_DAY_OF_POLLS !== 0) return;
  await app.db.$transaction((tx) =>
    pauseForFault(app, tx, storeId, `Replies cannot be read. ${describeFault(channel, fault)}`),
  );
}

/**
 * Reads the new replies, unless that was tried within the minute. They are "unread" if the provider could not be
 * asked: then nothing may be sent, since a STOP may be waiting there.
 */
export async function pollReplies(
  app: App,
  store: Store,
  { isUrgent = false }: { isUrgent?: boolean } = {},
): Promise<"read" | "unread"> {
  const channel = setUpChannels(store).find(({ fetchReplies }) => fetchReplies);
  if (!channel?.fetchReplies) return "read";
  const where = { storeId: store.id };
  const now = app.clock.now();
  const { polledAt, pollDueAt, failedPolls, newestReplyAt } = await app.db.sender.findUniqueOrThrow({ where });
  const triedAt = failedPolls > 0 ? Number(pollDueAt) - FRESH_FOR : polledAt.getTime();
  if (!isUrgent && now >= triedAt && now - triedAt < FRESH_FOR) return failedPolls === 0 ? "read" : "unread";

  const replies = await channel.fetchReplies(app, store, newestReplyAt.getTime() - LIST_LAG);
  if (!Array.isArray(replies)) {
    await recordFailure(app, store.id, channel, replies);
    return "unread";
  }
  const filed = await app.db.reply.findMany({
    where: { ...where, sid: { in: replies.map(({ sid }) => sid) } },
    select: { sid: true },
  });
  const filedSids = new Set(filed.map(({ sid }) => sid));
  for (const reply of replies) if (!filedSids.has(reply.sid)) await receiveReply(app, store, reply);
  await app.db.sender.update({
    where,
    data: {
      newestReplyAt: new Date(Math.max(newestReplyAt.getTime(), replies.at(-1)?.at ?? 0)),
      polledAt: new Date(now),
      pollDueAt: new Date(now + (store.publicUrl ? BACKSTOP_EVERY : FRESH_FOR)),
      failedPolls: 0,
    },
  });
  return "read";
}
