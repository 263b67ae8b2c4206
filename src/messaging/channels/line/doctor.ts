import type { App } from "../../../platform/app.js";
import { Refusal } from "../../../platform/errors.js";
import { LOST_SECRETS } from "../../../platform/secrets/sealed-fields.js";
import type { Store } from "../../../stores/store.js";
import { type Finding, findingsFrom } from "../findings.js";
import { readQuota, webhookUrlOf } from "./account.js";
import { accountOf, callLine, faultOfError, type LineClient, statusOf } from "./client.js";

export const LINE_FINDINGS = {
  "line-lost": LOST_SECRETS.chat,
  "line-refused": "LINE refuses the channel access token. Issue a new one, and enter it.",
  "line-silent": "LINE gave no clear answer. Check the internet connection, then look again.",
  "line-works": "LINE accepts the token of %.",
  "line-needs-url": "LINE needs PUBLIC_URL, with https, to tell of new friends and of those who block you.",
  "line-webhook-elsewhere": "LINE must send its webhook to %",
  "line-webhook-off": "Switch on Use webhook in the LINE Developers Console.",
  "line-wrong-secret": "LINE's webhook arrives with another signature. Enter the channel secret again.",
  "line-webhook-astray": "LINE cannot reach %",
  "line-webhook-untried": "LINE allows no more tests of the webhook this hour.",
  "line-webhook-works": "LINE's webhook arrives. Customers opt out by blocking the shop.",
  "line-quota": "Messages used this month in your LINE plan: %",
  "line-quota-short": "Your LINE plan has % messages left this month. When they run out, all texts pause.",
} as const;

const { ok, advice, blocks } = findingsFrom(LINE_FINDINGS);

/** Ends the promise with null if LINE answers with this status. */
function nullIf(status: number): (error: unknown) => null {
  return (error) => {
    if (statusOf(error) !== status) throw error;
    return null;
  };
}

/** LINE takes a message for someone who has blocked the shop like any other, so only the webhook tells of it. */
async function checkWebhook(line: LineClient, url: string | null): Promise<Finding> {
  if (!url) return blocks("public-url", "line-needs-url");
  const webhook = await line.getWebhookEndpoint().catch(nullIf(404));
  if (webhook?.endpoint !== url) return { ...blocks("public-url", "line-webhook-elsewhere", url), canFix: true };
  if (!webhook.active) return blocks("public-url", "line-webhook-off");
  const trial = await line.testWebhookEndpoint({}).catch(nullIf(429));
  if (!trial) return advice("public-url", "line-webhook-untried");
  if (trial.success) return ok("public-url", "line-webhook-works");
  return blocks("public-url", trial.statusCode === 403 ? "line-wrong-secret" : "line-webhook-astray", url);
}

async function checkQuota(app: App, store: Store): Promise<Finding> {
  const { used, limit } = await readQuota(app, store);
  if (limit !== null && used >= limit * 0.9)
    return advice("budget", "line-quota-short", String(Math.max(0, limit - used)));
  return ok("budget", "line-quota", `${used} / ${limit ?? "∞"}`);
}

export async function examine(app: App, store: Store): Promise<Finding[]> {
  if (store.lostSecrets.includes("chat")) return [blocks("credentials", "line-lost")];
  const checkAll = async (line: LineClient): Promise<Finding[]> => [
    ok("credentials", "line-works", (await line.getBotInfo()).basicId),
    await checkWebhook(line, webhookUrlOf(store)),
    await checkQuota(app, store),
  ];
  return callLine(app, accountOf(store), checkAll).catch((error) => [
    blocks("credentials", faultOfError(error).kind === "account" ? "line-refused" : "line-silent"),
  ]);
}

/** The webhook's address is the one thing that LINE lets a program set. */
export async function fix(app: App, store: Store): Promise<void> {
  const endpoint = String(webhookUrlOf(store));
  await callLine(app, accountOf(store), (line) => line.setWebhookEndpoint({ endpoint })).catch((error) => {
    throw new Refusal(
      statusOf(error) === 400 ? LINE_FINDINGS["line-needs-url"] : faultOfError(error).reason,
      "conflict",
      "not-fixed",
    );
  });
}
