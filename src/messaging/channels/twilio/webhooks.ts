import type { IncomingHttpHeaders } from "node:http";
import type { Sender } from "../../../generated/prisma/client.js";
import { Refusal } from "../../../platform/errors.js";
import type { Store } from "../../../stores/store.js";
import { twilioSdk } from "./client.js";

export function inboundWebhookPath(storeId: string): string {
  return `/twilio/${storeId}/inbound`;
}

/** Our own id is in the path, since a callback can arrive before the call that made it has returned. */
export function statusWebhookPath(storeId: string, messageId: string): string {
  return `/twilio/${storeId}/status/${messageId}`;
}

// Without this, Twilio retries a webhook only if it cannot connect.
const RETRY_ALL_FAILURES = "#rc=3&rp=all";

/** Twilio never signs with an API key's secret. */
function accountSecret({ apiKeySid, authToken, webhookSecret }: Sender): string | null {
  return apiKeySid ? webhookSecret : authToken;
}

/** Null if Twilio could not reach it, or if its calls could not be checked. */
export function webhookUrl({ publicUrl, sender }: Store, path: string): string | null {
  return publicUrl && (!sender || accountSecret(sender)) ? publicUrl + path + RETRY_ALL_FAILURES : null;
}

/** Twilio signs the address that it called, which behind a proxy is the public one and not the one we see. */
export async function checkSignature(
  { sender, publicUrl }: Store,
  path: string,
  headers: IncomingHttpHeaders,
  form: Record<string, unknown>,
): Promise<void> {
  const sdk = await twilioSdk();
  // Only a call that is signed with a shared key has these.
  const settings = headers["x-twilio-webhooks-signature-settings"]?.toString();
  const secret = sender && (settings ? sender.webhookSecret : accountSecret(sender));
  const algorithm = sdk.getSignatureAlgorithm(settings);
  // The SDK would print any other name to the console.
  const isCheckable = secret && publicUrl && /^HMAC_SHA(1|256)$/i.test(algorithm);
  if (
    !isCheckable ||
    !sdk.validateRequest(secret, String(headers["x-twilio-signature"]), publicUrl + path, form, algorithm)
  )
    throw new Refusal("The request does not bear Twilio's signature.", "forbidden");
}
