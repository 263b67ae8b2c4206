import type { Twilio } from "twilio";
import { z } from "zod";
import type { App } from "../platform/app.js";
import { Refusal } from "../platform/errors.js";
import { isMessagingService } from "../platform/phone.js";
import { changeStore, REFRESH_ALL, type Store } from "../stores/store.js";
import { twilioClient } from "./channels/twilio/client.js";
import { faultOfError } from "./channels/twilio/errors.js";
import { inboundWebhookPath } from "./channels/twilio/webhooks.js";
import { canOptOut, canReply } from "./compose.js";
import { canMail } from "./mail.js";

/** What `doctor` can find. A % stands for the finding's subject. */
export const FINDINGS = {
  demo: "A demo store can never send.",
  "no-account": "Add your Twilio account and sender.",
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
  "stop-by-reply": "Customers opt out by replying STOP.",
  "stop-by-link": "Customers opt out by the link in each text.",
  "no-way-out": "Your customers could not opt out: their replies would not arrive, and a link needs PUBLIC_URL.",
  "no-budget": "Set a monthly budget.",
  budget: "At most % segments go in a month.",
  "alerts-on": "You will be emailed if a fault pauses the texts.",
  "alerts-off": "Set ownerEmail and a mail server to hear of faults.",
  "postal-address": "Canada's anti-spam law asks for your postal address. Put it in footer.",
  "register-number": "US carriers block unregistered senders. Complete A2P 10DLC or toll-free verification in Twilio.",
  "register-brand": "Taiwan's carriers need the store's name registered as a brand, and the link's domain allowed.",
  paused: "Texts are paused: %",
} as const;

export type FindingCode = keyof typeof FINDINGS;

export const checkSchema = z.object({
  id: z.enum(["demo", "credentials", "sender", "public-url", "opt-out", "budget", "alerts", "country", "paused"]),
  status: z.enum(["ok", "advice", "blocks"]),
  code: z.enum(Object.keys(FINDINGS) as FindingCode[]),
  subject: z.string().describe("The number, address or amount that the message names, if any"),
  message: z.string(),
});

export type Check = z.output<typeof checkSchema>;
type Finding = Omit<Check, "id">;

function finding(status: Check["status"], code: FindingCode, subject = ""): Finding {
  return { status, code, subject, message: FINDINGS[code].replace("%", () => subject) };
}

const ok = (code: FindingCode, subject?: string): Finding => finding("ok", code, subject);
const advice = (code: FindingCode, subject?: string): Finding => finding("advice", code, subject);
const blocks = (code: FindingCode, subject?: string): Finding => finding("blocks", code, subject);

function blockedByTwilio(error: unknown): Finding {
  const { kind, reason } = faultOfError(error);
  return blocks(kind === "account" ? "twilio-refused" : "twilio-silent", reason);
}

async function checkAccount(client: Twilio): Promise<Finding> {
  const { status, type } = await client.api.v2010.accounts(client.accountSid).fetch();
  if (status !== "active") return blocks("account-closed", status);
  return type === "Trial" ? blocks("account-trial") : ok("account-works");
}

async function checkAddress(client: Twilio, { twilio: { address }, callingCode }: Store): Promise<Finding> {
  if (isMessagingService(address)) {
    await client.messaging.v1.services(address).fetch();
    return ok("service-exists");
  }
  if (address.startsWith("+")) {
    const [number] = await client.incomingPhoneNumbers.list({ phoneNumber: address, limit: 1 });
    return number?.capabilities.sms ? ok("number-works", address) : blocks("number-unknown", address);
  }
  if (/[a-z]/i.test(address) && callingCode === "+1") return blocks("name-refused");
  return advice("sender-unchecked", address);
}

async function checkTwilio(app: App, store: Store): Promise<Check[]> {
  if (!store.sender) return [{ id: "credentials", ...blocks("no-account") }];
  const client = await twilioClient(app, store.sender);
  const account: Check = { id: "credentials", ...(await checkAccount(client).catch(blockedByTwilio)) };
  if (account.status === "blocks") return [account];
  return [account, { id: "sender", ...(await checkAddress(client, store).catch(blockedByTwilio)) }];
}

/** An address that does not lead here would put a dead unsubscribe link in every text. */
async function checkPublicUrl({ id, publicUrl, row }: Store, isNeeded: boolean): Promise<Finding> {
  if (!publicUrl) return advice("no-public-url");
  const leadsHere = await fetch(`${publicUrl}/twilio/${id}`, { signal: AbortSignal.timeout(5000) }).then(
    async (response) => (await response.text()) === row.createdAt.toISOString(),
    () => false,
  );
  if (!leadsHere) return (isNeeded ? blocks : advice)("public-url-astray", publicUrl);
  return ok("webhook", `${publicUrl}${inboundWebhookPath(id)}#rc=3&rp=all`);
}

function checkOptOut(store: Store): Finding {
  if (canReply(store, null)) return ok("stop-by-reply");
  if (canOptOut(store, null)) return ok("stop-by-link");
  return blocks("no-way-out");
}

function checkCountry({ country, settings }: Store): Finding | null {
  if (country === "CA" && !settings.footer) return advice("postal-address");
  if (country === "US") return advice("register-number");
  if (country === "TW") return advice("register-brand");
  return null;
}

/** What stands between a store and going live. */
export async function examineStore(app: App, store: Store): Promise<Check[]> {
  if (store.row.sandbox) return [{ id: "demo", ...blocks("demo") }];
  const { monthlyBudget } = store.settings;
  const country = checkCountry(store);
  const { pausedReason } = store.row;
  return [
    ...(await checkTwilio(app, store)),
    { id: "public-url", ...(await checkPublicUrl(store, !canReply(store, null))) },
    { id: "opt-out", ...checkOptOut(store) },
    {
      id: "budget",
      ...(monthlyBudget === null ? blocks("no-budget") : ok("budget", String(monthlyBudget))),
    },
    {
      id: "alerts",
      ...(canMail(app, store) ? ok("alerts-on") : advice("alerts-off")),
    },
    ...(country ? [{ id: "country" as const, ...country }] : []),
    ...(pausedReason === null ? [] : [{ id: "paused" as const, ...advice("paused", pausedReason) }]),
  ];
}

export async function setLive(app: App, store: Store, live: boolean): Promise<void> {
  const blockers = live ? (await examineStore(app, store)).filter(({ status }) => status === "blocks") : [];
  if (blockers.length > 0)
    throw new Refusal(
      `This store cannot go live yet. ${blockers.map(({ message }) => message).join(" ")}`,
      "conflict",
      "not-ready",
    );
  await changeStore(app, store.id, { live, ...REFRESH_ALL });
}
