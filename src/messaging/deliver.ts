import type { App } from "../platform/app.js";
import { isMessagingService } from "../platform/phone.js";
import type { Store } from "../stores/store.js";
import { twilioClient } from "./channels/twilio/client.js";
import { type Fault, faultOfError } from "./channels/twilio/errors.js";
import { statusWebhookPath } from "./channels/twilio/webhooks.js";
import type { Outgoing } from "./claim.js";
import { recordFault, recordTwilioStatus } from "./outcome.js";

const LONGEST_VALIDITY_SECONDS = 36_000;

// Without this, Twilio retries a webhook only if it cannot connect.
const RETRY_ALL_FAILURES = "#rc=3&rp=all";

const TOO_LATE: Fault = { kind: "busy", code: null, reason: "The hours ended before it could be sent." };

/** Hands a claimed text to Twilio, once, and records the answer. Says "back-off" if the next would fare no better. */
export async function deliver(app: App, store: Store, text: Outgoing): Promise<"go-on" | "back-off"> {
  const { address } = store.twilio;
  const client = await twilioClient(app, store.twilio);
  const secondsLeft = Math.floor((text.until - app.clock.now()) / 1000);
  const answer =
    secondsLeft < 1
      ? TOO_LATE
      : await client.messages
          .create({
            to: text.phone,
            body: text.body,
            ...(isMessagingService(address) ? { messagingServiceSid: address } : { from: address }),
            validityPeriod: Math.min(secondsLeft, LONGEST_VALIDITY_SECONDS),
            statusCallback:
              store.publicUrl && store.publicUrl + statusWebhookPath(store.id, text.id) + RETRY_ALL_FAILURES,
          })
          .catch(faultOfError);
  if ("sid" in answer) {
    await recordTwilioStatus(app, store, text.id, answer);
    return "go-on";
  }
  await recordFault(app, store, text.id, answer, null);
  return ["busy", "account", "no-answer"].includes(answer.kind) ? "back-off" : "go-on";
}
