import type { Twilio } from "twilio";
import type { MessageInstance } from "twilio/lib/rest/api/v2010/account/message.js";
import type { App } from "../../../platform/app.js";
import { isMessagingService } from "../../../platform/phone.js";
import type { Store } from "../../../stores/store.js";
import type { Outgoing } from "../../claim.js";
import type { Inbound } from "../../inbox/receive-reply.js";
import { twilioClient } from "./client.js";
import { type Fault, faultOfError } from "./errors.js";
import { statusWebhookPath } from "./webhooks.js";

const LONGEST_VALIDITY_SECONDS = 36_000;

// Without this, Twilio retries a webhook only if it cannot connect.
const RETRY_ALL_FAILURES = "#rc=3&rp=all";

/** Twilio drops the text if it is still in its queue after `validSeconds`. */
export async function sendText(
  app: App,
  store: Store,
  text: Outgoing,
  validSeconds: number,
): Promise<MessageInstance | Fault> {
  const { address } = store.twilio;
  const client = await twilioClient(app, store.twilio);
  return client.messages
    .create({
      to: text.phone,
      body: text.body,
      ...(isMessagingService(address) ? { messagingServiceSid: address } : { from: address }),
      validityPeriod: Math.min(validSeconds, LONGEST_VALIDITY_SECONDS),
      statusCallback: store.publicUrl && store.publicUrl + statusWebhookPath(store.id, text.id) + RETRY_ALL_FAILURES,
    })
    .catch(faultOfError);
}

async function addressesOf(client: Twilio, address: string): Promise<string[]> {
  if (!isMessagingService(address)) return /^\+?\d+$/.test(address) ? [address] : [];
  const service = client.messaging.v1.services(address);
  const [numbers, shortCodes] = await Promise.all([service.phoneNumbers.list(), service.shortCodes.list()]);
  return [...numbers.map(({ phoneNumber }) => phoneNumber), ...shortCodes.map(({ shortCode }) => shortCode)];
}

/** What customers wrote to the store's sender, or to the one before it, oldest first. */
export async function fetchReplies(app: App, store: Store, since: number): Promise<Inbound[]> {
  const client = await twilioClient(app, store.twilio);
  const replies: Inbound[] = [];
  const { address, formerAddress } = store.twilio;
  // A former messaging service may have been deleted.
  const former = formerAddress ? await addressesOf(client, formerAddress).catch(() => []) : [];
  for (const to of new Set([...(await addressesOf(client, address)), ...former])) {
    for (const message of await client.messages.list({ to, dateSentAfter: new Date(since), pageSize: 1000 })) {
      const { sid, from, body, direction, dateCreated } = message;
      if (direction === "inbound" && dateCreated.getTime() >= since)
        replies.push({ sid, from, body, at: dateCreated.getTime() });
    }
  }
  // Twilio lists the newest first, and times only to the second.
  return replies.reverse().sort((a, b) => a.at - b.at);
}
