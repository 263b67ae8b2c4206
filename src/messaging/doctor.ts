import type { Twilio } from "twilio";
import { z } from "zod";
import type { App } from "../platform/app.js";
import { Refusal } from "../platform/errors.js";
import { canMail } from "../stores/mail.js";
import { changeStore, REFRESH_ALL, type Store } from "../stores/store.js";
import { canOptOut, canReply } from "./compose.js";
import { isMessagingService, twilioClient } from "./twilio-client.js";
import { faultOfError } from "./twilio-errors.js";
import { inboundWebhookPath } from "./webhook.js";

export const checkSchema = z.object({
  id: z.enum(["demo", "credentials", "sender", "public-url", "opt-out", "budget", "alerts", "country", "paused"]),
  status: z.enum(["ok", "advice", "blocks"]),
  message: z.string(),
});

export type Check = z.output<typeof checkSchema>;
type Finding = Omit<Check, "id">;

const ok = (message: string): Finding => ({ status: "ok", message });
const advice = (message: string): Finding => ({ status: "advice", message });
const blocks = (message: string): Finding => ({ status: "blocks", message });
const blockedByTwilio = (error: unknown): Finding => blocks(faultOfError(error).reason);

async function checkAccount(client: Twilio): Promise<Finding> {
  const { status, type } = await client.api.v2010.accounts(client.accountSid).fetch();
  if (status !== "active") return blocks(`The Twilio account is ${status}.`);
  return type === "Trial"
    ? blocks("A Twilio trial account can text only verified numbers. Upgrade it.")
    : ok("Twilio accepts the credentials.");
}

async function checkAddress(client: Twilio, { twilio: { address }, callingCode }: Store): Promise<Finding> {
  if (isMessagingService(address)) {
    await client.messaging.v1.services(address).fetch();
    return ok("The messaging service exists.");
  }
  if (address.startsWith("+")) {
    const [number] = await client.incomingPhoneNumbers.list({ phoneNumber: address, limit: 1 });
    return number?.capabilities.sms
      ? ok(`${address} can send texts.`)
      : blocks(`${address} is not a number of this account that can text.`);
  }
  if (/[a-z]/i.test(address) && callingCode === "+1")
    return blocks("The US and Canada do not accept a name as the sender. Use a number.");
  return advice(`${address} cannot be checked from here. Send a test text.`);
}

async function checkTwilio(app: App, store: Store): Promise<Check[]> {
  if (!store.sender) return [{ id: "credentials", ...blocks("Add your Twilio account and sender.") }];
  const client = await twilioClient(app, store.sender);
  const account: Check = { id: "credentials", ...(await checkAccount(client).catch(blockedByTwilio)) };
  if (account.status === "blocks") return [account];
  return [account, { id: "sender", ...(await checkAddress(client, store).catch(blockedByTwilio)) }];
}

/** An address that does not lead here would put a dead unsubscribe link in every text. */
async function checkPublicUrl({ id, publicUrl, row }: Store, isNeeded: boolean): Promise<Finding> {
  if (!publicUrl) return advice("There is no PUBLIC_URL, so Twilio is asked for replies and statuses every minute.");
  const leadsHere = await fetch(`${publicUrl}/twilio/${id}`, { signal: AbortSignal.timeout(5000) }).then(
    async (response) => (await response.text()) === row.createdAt.toISOString(),
    () => false,
  );
  if (!leadsHere) return (isNeeded ? blocks : advice)(`${publicUrl} does not lead to this server.`);
  return ok(`In Twilio, send incoming messages to ${publicUrl}${inboundWebhookPath(id)}#rc=3&rp=all`);
}

function checkOptOut(store: Store): Finding {
  if (canReply(store, null)) return ok("Customers opt out by replying STOP.");
  if (canOptOut(store, null)) return ok("Customers opt out by the link in each text.");
  return blocks("Your customers could not opt out: their replies would not arrive, and a link needs PUBLIC_URL.");
}

function checkCountry({ country, settings }: Store): Finding | null {
  if (country === "CA" && !settings.footer)
    return advice("Canada's anti-spam law asks for your postal address. Put it in footer.");
  if (country === "US")
    return advice("US carriers block unregistered senders. Complete A2P 10DLC or toll-free verification in Twilio.");
  if (country === "TW")
    return advice("Taiwan's carriers need the store's name registered as a brand, and the link's domain allowed.");
  return null;
}

/** What stands between a store and going live. */
export async function examineStore(app: App, store: Store): Promise<Check[]> {
  if (store.row.sandbox) return [{ id: "demo", ...blocks("A demo store can never send.") }];
  const { monthlyBudget } = store.settings;
  const country = checkCountry(store);
  const { pausedReason } = store.row;
  return [
    ...(await checkTwilio(app, store)),
    { id: "public-url", ...(await checkPublicUrl(store, !canReply(store, null))) },
    { id: "opt-out", ...checkOptOut(store) },
    {
      id: "budget",
      ...(monthlyBudget === null
        ? blocks("Set a monthly budget.")
        : ok(`At most ${monthlyBudget} segments go in a month.`)),
    },
    {
      id: "alerts",
      ...(canMail(app, store)
        ? ok("You will be emailed if a fault pauses the texts.")
        : advice("Set ownerEmail and a mail server to hear of faults.")),
    },
    ...(country ? [{ id: "country" as const, ...country }] : []),
    ...(pausedReason === null ? [] : [{ id: "paused" as const, ...advice(`Texts are paused: ${pausedReason}`) }]),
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
