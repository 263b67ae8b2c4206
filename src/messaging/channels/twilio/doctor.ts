import type { Twilio } from "twilio";
import type { Sender } from "../../../generated/prisma/client.js";
import type { App } from "../../../platform/app.js";
import { Refusal } from "../../../platform/errors.js";
import { LOST_SECRETS } from "../../../platform/secrets/sealed-fields.js";
import type { Store } from "../../../stores/store.js";
import { type Finding, findingsFrom, leadsToStore } from "../findings.js";
import { twilioClient } from "./client.js";
import { faultOfError } from "./errors.js";
import { destinationsOf, discardsReplies, isSample, isUnclaimed, setDestinations } from "./inbound-settings.js";
import { type Pool, readPool } from "./pool.js";
import { canReply } from "./replies.js";
import { isMessagingService, isShortCode, senderOf } from "./sender.js";
import { inboundWebhookPath, webhookUrl } from "./webhooks.js";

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
  "service-empty": "The messaging service has no sender. Add a number to it in Twilio.",
  "service-unregistered":
    "The messaging service has no A2P 10DLC campaign, so US carriers would block its texts. Register one in Twilio.",
  "french-mobile": "France bans automated texts from a mobile number such as %. Use another kind of number, or a name.",
  "service-discards": "The messaging service discards replies, so a request to stop would not be seen.",
  "sample-reply": "Twilio answers everyone who writes to you with its sample text.",
  "webhook-set": "Twilio sends incoming messages to this server.",
  "webhook-unsigned":
    "Twilio's webhooks cannot be checked with an API key alone, so replies and statuses come late. Add the webhook secret.",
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

async function checkAccount(client: Twilio, { apiKeySid }: Sender): Promise<Finding> {
  if (apiKeySid) {
    // A standard key may not read the account itself.
    await client.messages.list({ limit: 1 });
    return ok("credentials", "account-works");
  }
  const { status, type } = await client.api.v2010.accounts(client.accountSid).fetch();
  if (status !== "active") return blocks("credentials", "account-closed", status);
  return type === "Trial" ? blocks("credentials", "account-trial") : ok("credentials", "account-works");
}

const US_LONG_CODE = /^\+1(?!8(00|33|44|55|66|77|88))/;
const FRENCH_MOBILE = /^\+33[67]\d{8}$/;

async function checkSender(store: Store, { service, addresses, numbers }: Pool): Promise<Finding> {
  const { address } = senderOf(store);
  const mobile = store.country === "FR" && addresses.find((one) => FRENCH_MOBILE.test(one));
  if (mobile) return blocks("sender", "french-mobile", mobile);
  const takesNames = store.callingCode !== "+1";
  const needsCampaign =
    store.country === "US" && addresses.length > 0 && addresses.every((one) => US_LONG_CODE.test(one));
  if (service && needsCampaign && !service.usAppToPersonRegistered) return blocks("sender", "service-unregistered");
  if (service && isMessagingService(address)) {
    const hasSender =
      addresses.length > 0 || (takesNames && (await service.alphaSenders().list({ limit: 1 })).length > 0);
    return hasSender ? ok("sender", "service-exists") : blocks("sender", "service-empty");
  }
  if (address.startsWith("+"))
    return numbers[0]?.capabilities.sms
      ? ok("sender", "number-works", address)
      : blocks("sender", "number-unknown", address);
  return takesNames || isShortCode(address)
    ? advice("sender", "sender-unchecked", address)
    : blocks("sender", "name-refused");
}

function checkReplies(store: Store, pool: Pool): Finding[] {
  const fixable = (code: "service-discards" | "sample-reply"): Finding[] => [
    { ...(canReply(store, null) ? blocks : advice)("replies", code), canFix: true },
  ];
  if (pool.service && pool.addresses.length > 0 && discardsReplies(pool.service)) return fixable("service-discards");
  return destinationsOf(pool).some(isSample) ? fixable("sample-reply") : [];
}

async function checkTwilio(app: App, store: Store): Promise<{ findings: Finding[]; pool?: Pool }> {
  if (!store.sender) return { findings: [blocks("credentials", "no-account")] };
  if (store.lostSecrets.includes("sender")) return { findings: [blocks("credentials", "token-lost")] };
  const client = await twilioClient(app, store.sender);
  const account = await checkAccount(client, store.sender).catch((error) => blockedByTwilio("credentials", error));
  if (account.status === "blocks") return { findings: [account] };
  try {
    const pool = await readPool(client, store.sender.address);
    return { findings: [account, await checkSender(store, pool), ...checkReplies(store, pool)], pool };
  } catch (error) {
    return { findings: [account, blockedByTwilio("sender", error)] };
  }
}

function leadsHere(store: Store): Promise<boolean> {
  return leadsToStore(`${store.publicUrl}/twilio/${store.id}`, store);
}

/** An address that does not lead here would put a dead unsubscribe link in every text. */
async function checkPublicUrl(store: Store, pool: Pool | undefined): Promise<Finding> {
  const { id, publicUrl } = store;
  if (!publicUrl) return advice("public-url", "no-public-url");
  if (!(await leadsHere(store)))
    return (canReply(store, null) ? advice : blocks)("public-url", "public-url-astray", publicUrl);
  const webhook = webhookUrl(store, inboundWebhookPath(id));
  if (!webhook) return advice("public-url", "webhook-unsigned");
  const destinations = pool ? destinationsOf(pool) : [];
  // The webhook of another store with this sender serves as well.
  const others = destinations.filter((url) => !url.startsWith(`${publicUrl}/twilio/`));
  if (others.length === 0)
    return destinations.length > 0 ? ok("public-url", "webhook-set") : ok("public-url", "webhook", webhook);
  return { ...advice("public-url", "webhook", webhook), canFix: others.some(isUnclaimed) };
}

function checkCountry({ country }: Store, pool: Pool | undefined): Finding[] {
  if (country === "US") return pool?.service?.usAppToPersonRegistered ? [] : [advice("country", "register-number")];
  return country === "TW" ? [advice("country", "register-brand")] : [];
}

export async function examine(app: App, store: Store): Promise<Finding[]> {
  const { findings, pool } = await checkTwilio(app, store);
  return [...findings, await checkPublicUrl(store, pool), ...checkCountry(store, pool)];
}

/** All that can be set right from here is where replies go, and one change does for every such finding. */
export async function fix(app: App, store: Store): Promise<void> {
  const sender = senderOf(store);
  const webhook = webhookUrl(store, inboundWebhookPath(store.id));
  try {
    const pool = await readPool(await twilioClient(app, sender), sender.address);
    await setDestinations(pool, webhook && (await leadsHere(store)) ? webhook : null);
  } catch (error) {
    const { code, kind, reason } = faultOfError(error);
    const why = kind === "this-text" ? `It answered with error ${code}.` : reason;
    throw new Refusal(`Twilio did not take the change. ${why}`, "conflict", "not-fixed");
  }
}
