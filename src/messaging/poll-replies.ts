import type { Twilio } from "twilio";
import type { App } from "../platform/app.js";
import { MINUTE } from "../platform/clock.js";
import type { Store } from "../stores/store.js";
import { pauseForFault } from "./pause.js";
import { type Inbound, receiveReply } from "./receive-reply.js";
import { isMessagingService, twilioClient } from "./twilio-client.js";
import { faultOfError } from "./twilio-errors.js";

const FRESH_FOR = MINUTE;

/** With webhooks, polling only catches what they lost. */
const BACKSTOP_EVERY = 30 * MINUTE;

/** Twilio's lists can run a quarter of an hour late. */
const LIST_LAG = 30 * MINUTE;

async function addressesOf(client: Twilio, address: string): Promise<string[]> {
  if (!isMessagingService(address)) return /^\+?\d+$/.test(address) ? [address] : [];
  const service = client.messaging.v1.services(address);
  const [numbers, shortCodes] = await Promise.all([service.phoneNumbers.list(), service.shortCodes.list()]);
  return [...numbers.map(({ phoneNumber }) => phoneNumber), ...shortCodes.map(({ shortCode }) => shortCode)];
}

async function listReplies(app: App, store: Store, since: number): Promise<Inbound[]> {
  const client = await twilioClient(app, store.twilio);
  const replies: Inbound[] = [];
  for (const to of await addressesOf(client, store.twilio.address)) {
    for (const message of await client.messages.list({ to, dateSentAfter: new Date(since), pageSize: 1000 })) {
      const { sid, from, body, direction, dateCreated } = message;
      if (direction === "inbound" && dateCreated.getTime() >= since)
        replies.push({ sid, from, body, at: dateCreated.getTime() });
    }
  }
  // Twilio lists the newest first, and times only to the second.
  return replies.reverse().sort((a, b) => a.at - b.at);
}

/**
 * Reads the replies since the last look, unless that was within the minute. False if Twilio could not be asked:
 * then nothing may be sent, since a STOP may be waiting there.
 */
export async function hasReadReplies(app: App, store: Store): Promise<boolean> {
  const where = { storeId: store.id };
  const now = app.clock.now();
  const polledAt = (await app.db.sender.findUniqueOrThrow({ where })).polledAt.getTime();
  if (now >= polledAt && now - polledAt < FRESH_FOR) return true;

  const replies = await listReplies(app, store, Math.min(polledAt, now) - LIST_LAG).catch(faultOfError);
  if (!Array.isArray(replies)) {
    app.log.warn({ storeId: store.id, code: replies.code }, `could not read replies: ${replies.reason}`);
    await app.db.sender.update({ where, data: { pollDueAt: new Date(now + FRESH_FOR) } });
    if (replies.kind === "account") await app.db.$transaction((tx) => pauseForFault(app, tx, store.id, replies));
    return false;
  }
  const filed = await app.db.reply.findMany({
    where: { ...where, sid: { in: replies.map(({ sid }) => sid) } },
    select: { sid: true },
  });
  const filedSids = new Set(filed.map(({ sid }) => sid));
  for (const reply of replies) if (!filedSids.has(reply.sid)) await receiveReply(app, store, reply);
  const pollDueAt = new Date(now + (store.publicUrl ? BACKSTOP_EVERY : FRESH_FOR));
  await app.db.sender.update({ where, data: { polledAt: new Date(now), pollDueAt } });
  return true;
}
