import { z } from "zod";
import type { App } from "../platform/app.js";
import { Refusal } from "../platform/errors.js";
import { LOST_SECRETS } from "../platform/secrets/sealed-fields.js";
import { changeStore, getStore, REFRESH_ALL, type Store } from "../stores/store.js";
import { reachedBy } from "./addressee.js";
import type { Channel } from "./channels/channel.js";
import { CHECKS, type Finding, findingsFrom } from "./channels/findings.js";
import { CHANNEL_FINDINGS, channelOf, channelsInUse } from "./channels/index.js";
import { canOptOut } from "./compose.js";
import { canMail, hasLostMailPassword } from "./mail.js";
import { queueInvitationsAgain } from "./notices.js";
import { pauseForFault } from "./pause.js";

/** What `doctor` can find. A % stands for the finding's subject. */
export const FINDINGS = {
  ...CHANNEL_FINDINGS,
  demo: "A demo store can never send.",
  "stop-by-reply": "Customers opt out by replying STOP.",
  "stop-by-link": "Customers opt out by the link in each text.",
  "no-way-out": "Your customers could not opt out: their replies would not arrive, and a link needs PUBLIC_URL.",
  "no-budget": "Set a monthly budget.",
  budget: "At most % segments go in a month.",
  "message-budget": "At most % messages go in a month.",
  "alerts-on": "You will be emailed if a fault pauses the texts.",
  "alerts-off": "Set ownerEmail and a mail server to hear of faults.",
  "mail-password-lost": LOST_SECRETS.mail,
  "postal-address": "Canada's anti-spam law asks for your postal address. Put it in footer.",
  paused: "Texts are paused: %",
} as const;

export type FindingCode = keyof typeof FINDINGS;

export const checkSchema = z.object({
  id: z.enum(CHECKS),
  channel: z.string().nullable().describe("The channel that it is about, such as sms; null for the store as a whole"),
  status: z.enum(["ok", "advice", "blocks"]),
  code: z.enum(Object.keys(FINDINGS) as FindingCode[]),
  subject: z.string().describe("The number, address or amount that the message names, if any"),
  message: z.string(),
  canFix: z.boolean().describe("Whether POST /v1/store/doctor/fix can set it right at the provider"),
});

export type Check = z.output<typeof checkSchema>;

const { ok, advice, blocks } = findingsFrom(FINDINGS);

function checkOptOut(store: Store, channel: Channel): Finding[] {
  if (!canOptOut(store, { channel, address: null })) return [blocks("opt-out", "no-way-out")];
  const way = channel.wayOut(store, null);
  return way === "block" ? [] : [ok("opt-out", `stop-by-${way}`)];
}

async function examineChannel(app: App, store: Store, channel: Channel): Promise<Finding[]> {
  const budget = channel.monthlyBudget(store);
  return [
    ...(await channel.examine(app, store)),
    ...checkOptOut(store, channel),
    budget === null
      ? blocks("budget", "no-budget")
      : ok("budget", channel.unit === "segments" ? "budget" : "message-budget", String(budget)),
  ];
}

function examineSettings(app: App, store: Store): Finding[] {
  const { pausedReason } = store.row;
  const whyNoMail = hasLostMailPassword(app, store) ? "mail-password-lost" : "alerts-off";
  return [
    canMail(app, store) ? ok("alerts", "alerts-on") : advice("alerts", whyNoMail),
    ...(store.country === "CA" && !store.settings.footer ? [advice("country", "postal-address")] : []),
    ...(pausedReason === null ? [] : [advice("paused", "paused", pausedReason)]),
  ];
}

function checksOf(findings: Finding[], channel: string | null): Check[] {
  return findings.map((finding) => ({ canFix: false, ...finding, code: finding.code as FindingCode, channel }));
}

/** What stands between a store and going live. */
export async function examineStore(app: App, store: Store): Promise<Check[]> {
  if (store.row.sandbox) return checksOf([blocks("demo", "demo")], null);
  const checks = checksOf(examineSettings(app, store), null);
  for (const channel of channelsInUse(store))
    checks.push(...checksOf(await examineChannel(app, store, channel), channel.name));
  return checks.sort((a, b) => CHECKS.indexOf(a.id) - CHECKS.indexOf(b.id));
}

/** Changes the owner's account at the provider, so it does only what the doctor offers as things now stand. */
export async function fixFinding(app: App, store: Store, channel: Channel, code: string): Promise<void> {
  const findings = store.row.sandbox ? [] : await channel.examine(app, store);
  if (findings.some((finding) => finding.code === code && finding.canFix)) await channel.fix?.(app, store, code);
}

/** Why customers who agreed in the chat app could not be heard asking to stop, if so. Nothing but its webhook tells of that. */
export async function whyDeaf(app: App, store: Store): Promise<string | null> {
  if (!store.row.live || !store.chat) return null;
  const channel = channelOf(store.chat.addressPrefix);
  if (!(await app.db.customer.count({ where: { storeId: store.id, ...reachedBy(store, channel) }, take: 1 })))
    return null;
  const findings = await channel.examine(app, store);
  return findings.find(({ id, status }) => id === "public-url" && status === "blocks")?.message ?? null;
}

export async function pauseIfDeaf(app: App, storeId: string): Promise<void> {
  const reason = await whyDeaf(app, await getStore(app, storeId));
  if (reason) await app.db.$transaction((tx) => pauseForFault(app, tx, storeId, reason));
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
  if (live && !store.row.live) await queueInvitationsAgain(app.db, store, app.clock.now());
}
