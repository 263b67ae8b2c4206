import type { Twilio } from "twilio";
import type { App } from "../../../platform/app.js";
import { LOST_SECRETS } from "../../../platform/secrets/sealed-fields.js";
import type { Store } from "../../../stores/store.js";
import { type Finding, findingsFrom, leadsToStore } from "../findings.js";
import { twilioClient } from "./client.js";
import { faultOfError } from "./errors.js";
import { canReply } from "./replies.js";
import { isMessagingService, senderOf } from "./sender.js";
import { inboundWebhookPath } from "./webhooks.js";

export const TWILIO_FINDINGS = {
  "no-account": "Add your Twilio account and sender.",
  "token-lost": LOST_SECRETS.sender,
  "twilio-refused": "%",
  "twilio-silent": "%",
  "account-closed": "The Twilio account is %.",
  "account-trial": "A Twilio trial account can text only verified numbers. Upgrade it.",
  "account-works": "Twilio accepts the credentials.",
  "service-exists": "The messaging service exists.",
  "number-works": "% can send texts.",
  "number-unknown": "% is not a number of this account that can text.",
  "name-refused": "The US and Canada do not accept a name as the sender. Use a number.",
  "sender-unchecked": "% cannot be checked from here. Send a test text.",
  "no-public-url": "There is no PUBLIC_URL, so Twilio is asked for replies and statuses every minute.",
  "public-url-astray": "% does not lead to this server.",
  webhook: "In Twilio, send incoming messages to %",
  "register-number": "US carriers block unregistered senders. Complete A2P 10DLC or toll-free verification in Twilio.",
  "register-brand": "Taiwan's carriers need the store's name registered as a brand, and the link's domain allowed.",
} as const;

const { ok, advice, blocks } = findingsFrom(TWILIO_FINDINGS);

function blockedByTwilio(id: Finding["id"], error: unknown): Finding {
  const { kind, reason } = faultOfError(error);
  return blocks(id, kind === "account" ? "twilio-refused" : "twilio-silent", reason);
}

async function checkAccount(client: Twilio): Promise<Finding> {
  const { status, type } = await client.api.v2010.accounts(client.accountSid).fetch();
  if (status !== "active") return blocks("credentials", "account-closed", status);
  return type === "Trial" ? blocks("credentials", "account-trial") : ok("credentials", "account-works");
}

async function checkAddress(client: Twilio, store: Store): Promise<Finding> {
  const { address } = senderOf(store);
  if (isMessagingService(address)) {
    await client.messaging.v1.services(address).fetch();
    return ok("sender", "service-exists");
  }
  if (address.startsWith("+")) {
    const [number] = await client.incomingPhoneNumbers.list({ phoneNumber: address, limit: 1 });
    return number?.capabilities.sms
      ? ok("sender", "number-works", address)
      : blocks("sender", "number-unknown", address);
  }
  if (/[a-z]/i.test(address) && store.callingCode === "+1") return blocks("sender", "name-refused");
  return advice("sender", "sender-unchecked", address);
}

async function checkTwilio(app: App, store: Store): Promise<Finding[]> {
  if (!store.sender) return [blocks("credentials", "no-account")];
  if (store.lostSecrets.includes("sender")) return [blocks("credentials", "token-lost")];
  const client = await twilioClient(app, store.sender);
  const account = await checkAccount(client).catch((error) => blockedByTwilio("credentials", error));
  if (account.status === "blocks") return [account];
  return [account, await checkAddress(client, store).catch((error) => blockedByTwilio("sender", error))];
}

/** An address that does not lead here would put a dead unsubscribe link in every text. */
async function checkPublicUrl(store: Store): Promise<Finding> {
  const { id, publicUrl } = store;
  if (!publicUrl) return advice("public-url", "no-public-url");
  if (!(await leadsToStore(`${publicUrl}/twilio/${id}`, store)))
    return (canReply(store, null) ? advice : blocks)("public-url", "public-url-astray", publicUrl);
  return ok("public-url", "webhook", `${publicUrl}${inboundWebhookPath(id)}#rc=3&rp=all`);
}

function checkCountry({ country }: Store): Finding[] {
  if (country === "US") return [advice("country", "register-number")];
  return country === "TW" ? [advice("country", "register-brand")] : [];
}

export async function examine(app: App, store: Store): Promise<Finding[]> {
  return [...(await checkTwilio(app, store)), await checkPublicUrl(store), ...checkCountry(store)];
}
