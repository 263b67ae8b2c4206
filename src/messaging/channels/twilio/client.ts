import { LRUCache } from "lru-cache";
import type { Twilio } from "twilio";
import type { Sender } from "../../../generated/prisma/client.js";
import { type App, perApp } from "../../../platform/app.js";
import { apiUrlIn } from "../../../platform/config.js";
import { hasLostSecret, LostSecret } from "../../../platform/secrets/sealed-fields.js";

export type TwilioSdk = typeof import("twilio");

/** Loaded on first use: a store that only previews never needs it. */
export async function twilioSdk(): Promise<TwilioSdk> {
  return (await import("twilio")).default;
}

const clients = perApp(() => new LRUCache<string, Twilio>({ max: 200 }));

/** Where the SDK's requests go in place of Twilio, if anywhere. */
export function standInUrl(app: App): string | undefined {
  return apiUrlIn(app.config, "TWILIO_API_URL");
}

/** Every call fails here, as a fault of the account. */
async function clientThatCallsNobody({ accountSid }: Sender): Promise<Twilio> {
  const sdk = await twilioSdk();
  const httpClient = new sdk.RequestClient();
  httpClient.request = (): Promise<never> => Promise.reject(new LostSecret("sender"));
  return sdk(accountSid, "none", { httpClient });
}

/** The SDK never retries by itself here: Twilio has no idempotency key, so a retry could text twice. */
export async function twilioClient(app: App, sender: Sender): Promise<Twilio> {
  if (hasLostSecret(sender)) return clientThatCallsNobody(sender);
  const { accountSid, authToken, apiKeySid, shareKey } = sender;
  const key = `${shareKey} ${apiKeySid}`;
  const cached = clients(app).get(key);
  if (cached) return cached;
  const sdk = await twilioSdk();
  const httpClient = new sdk.RequestClient({ autoRetry: false });
  const twilioUrl = standInUrl(app);
  if (twilioUrl) {
    const request = httpClient.request.bind(httpClient);
    httpClient.request = (options) => request({ ...options, uri: options.uri.replace(/^https:\/\/[^/]+/, twilioUrl) });
  }
  const client = sdk(apiKeySid ?? accountSid, authToken, { accountSid, httpClient });
  clients(app).set(key, client);
  return client;
}
