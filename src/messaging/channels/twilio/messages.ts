import type { Twilio } from "twilio";
import type { MessageInstance } from "twilio/lib/rest/api/v2010/account/message.js";
import type { Message } from "../../../generated/prisma/client.js";
import type { App } from "../../../platform/app.js";
import { HOUR } from "../../../platform/clock.js";
import type { Store } from "../../../stores/store.js";
import type { Inbound, Outgoing, Report } from "../channel.js";
import { twilioClient } from "./client.js";
import { faultOfCode, faultOfError, RepliesDiscarded } from "./errors.js";
import { discardsReplies } from "./inbound-settings.js";
import { addressesOf } from "./pool.js";
import { canReply, writerOf } from "./replies.js";
import { isMessagingService, senderOf } from "./sender.js";
import { statusWebhookPath, webhookUrl } from "./webhooks.js";

const LONGEST_VALIDITY_SECONDS = 36_000;

/** Our clock may not match Twilio's, and the cap keeps the same words from going twice in this time. */
const CLOCK_DRIFT = 24 * HOUR;

export function reportOf({
  sid,
  status,
  errorCode,
}: {
  sid: string;
  status: string;
  errorCode?: number | null;
}): Report {
  if (["failed", "undelivered", "canceled"].includes(status)) return { sid, fault: faultOfCode(errorCode ?? null) };
  if (status === "delivered" || status === "read") return { sid, stage: "delivered" };
  return { sid, stage: status === "sent" ? status : "accepted" };
}

/** Twilio drops the text if it is still in its queue when the hours end. */
export async function sendText(app: App, store: Store, text: Outgoing): Promise<Report> {
  const validSeconds = Math.max(1, Math.floor((text.until - app.clock.now()) / 1000));
  const { address } = senderOf(store);
  const client = await twilioClient(app, senderOf(store));
  return client.messages
    .create({
      to: text.address,
      body: text.body,
      ...(isMessagingService(address) ? { messagingServiceSid: address } : { from: address }),
      validityPeriod: Math.min(validSeconds, LONGEST_VALIDITY_SECONDS),
      statusCallback: webhookUrl(store, statusWebhookPath(store.id, text.id)) ?? undefined,
    })
    .then(reportOf, (error) => ({ sid: null, fault: faultOfError(error) }));
}

/** Not finding a text proves nothing, since Twilio's lists run late. */
async function findText(app: App, client: Twilio, message: Message): Promise<MessageInstance | undefined> {
  const { sid, storeId, customerId, address, body, at } = message;
  if (sid) return client.messages(sid).fetch();
  const recent = await client.messages.list({ to: address ?? "", limit: 20 });
  const others = await app.db.message.findMany({
    where: { storeId, customerId, sid: { in: recent.map((sent) => sent.sid) } },
  });
  const unclaimed = recent.filter((sent) => !others.some((other) => other.sid === sent.sid));
  return unclaimed.find((sent) => sent.body === body && sent.dateCreated.getTime() >= at.getTime() - CLOCK_DRIFT);
}

export async function lookUp(app: App, store: Store, message: Message): Promise<Report | null> {
  const found = await findText(app, await twilioClient(app, senderOf(store)), message).catch(() => undefined);
  return found ? reportOf(found) : null;
}

/** What customers wrote to the store's sender, or to the one before it, oldest first. */
export async function fetchReplies(app: App, store: Store, since: number): Promise<Inbound[]> {
  const client = await twilioClient(app, senderOf(store));
  const replies: Inbound[] = [];
  const { address, formerAddress } = senderOf(store);
  // Its list would be empty, and look as if nobody had written.
  if (
    isMessagingService(address) &&
    canReply(store, null) &&
    discardsReplies(await client.messaging.v1.services(address).fetch())
  )
    throw new RepliesDiscarded();
  // A former messaging service may have been deleted.
  const former = formerAddress ? await addressesOf(client, formerAddress).catch(() => []) : [];
  for (const to of new Set([...(await addressesOf(client, address)), ...former])) {
    for (const message of await client.messages.list({ to, dateSentAfter: new Date(since), pageSize: 1000 })) {
      const { sid, from, body, direction, dateCreated } = message;
      if (direction === "inbound" && dateCreated.getTime() >= since)
        replies.push({ sid, from: writerOf(from), body, at: dateCreated.getTime() });
    }
  }
  // Twilio lists the newest first, and times only to the second.
  return replies.reverse().sort((a, b) => a.at - b.at);
}
