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

/** Twilio signs the address that it called, which behind a proxy is the public one and not the one we see. */
export async function checkSignature(
  store: Store,
  path: string,
  signature: string,
  form: Record<string, unknown>,
): Promise<void> {
  const { sender, publicUrl } = store;
  const isSigned =
    sender && publicUrl && (await twilioSdk()).validateRequest(sender.authToken, signature, publicUrl + path, form);
  if (!isSigned) throw new Refusal("The request does not bear Twilio's signature.", "forbidden");
}
