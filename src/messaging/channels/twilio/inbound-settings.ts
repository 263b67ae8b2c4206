import type { ServiceInstance } from "twilio/lib/rest/messaging/v1/service.js";
import type { Pool } from "./pool.js";

// Where Twilio is set to pass on what customers write.

/** Such a service does not even log them. A number with no URL does, so polling finds them. */
export function discardsReplies({ inboundRequestUrl, useInboundWebhookOnNumber }: ServiceInstance): boolean {
  return !inboundRequestUrl && !useInboundWebhookOnNumber;
}

/** A newly bought number has this, and answers every text with Twilio's sample. */
export function isSample(url: string): boolean {
  return /^https?:\/\/demo\.twilio\.com\//i.test(url);
}

/** Each is a URL, an application's SID, or empty. */
export function destinationsOf({ service, numbers }: Pool): string[] {
  if (service && !service.useInboundWebhookOnNumber) return [service.inboundRequestUrl ?? ""];
  return numbers.map(({ smsApplicationSid, smsUrl }) => smsApplicationSid || smsUrl || "");
}

/** Anything else is the owner's own, and is never replaced. */
export function isUnclaimed(destination: string | null): boolean {
  return !destination || isSample(destination);
}

/** Passes replies to the webhook, or with none leaves them in Twilio's log to be polled. */
export async function setDestinations({ service, numbers }: Pool, webhook: string | null): Promise<void> {
  if (service && !service.useInboundWebhookOnNumber) {
    if (!isUnclaimed(service.inboundRequestUrl)) return;
    if (webhook) return void (await service.update({ inboundRequestUrl: webhook, inboundMethod: "POST" }));
    await service.update({ useInboundWebhookOnNumber: true });
  }
  for (const number of numbers) {
    if (isUnclaimed(number.smsApplicationSid || number.smsUrl) && (number.smsUrl || webhook))
      await number.update({ smsUrl: webhook ?? "", smsMethod: "POST" });
  }
}
