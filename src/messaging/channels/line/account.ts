import { z } from "zod";
import type { App } from "../../../platform/app.js";
import { Refusal } from "../../../platform/errors.js";
import { within } from "../../../platform/fields.js";
import { sealFields } from "../../../platform/secrets/sealed-fields.js";
import { RANGES } from "../../../stores/setting-limits.js";
import { changeStore, REFRESH_ALL, type Store, withStoreLocked } from "../../../stores/store.js";
import { accountOf, callLine, faultOfError } from "./client.js";

const secret = (longest: number): z.ZodString =>
  z
    .string()
    .trim()
    .max(longest)
    .regex(/^[!-~]+$/, "must be pasted whole, with no spaces");

export const credentialsSchema = z.strictObject({ channelAccessToken: secret(1000), channelSecret: secret(128) });

export const spendingSchema = z.strictObject({
  monthlyBudget: within(RANGES.monthlyBudget).int().describe("In messages. Answers are free, and do not count"),
  messageCost: z.number().min(0).max(1e6).describe("In the currency's minor unit; may be a fraction"),
});

/** What LINE's free plan allows. */
const FIRST_SPENDING: z.output<typeof spendingSchema> = { monthlyBudget: 200, messageCost: 0 };

export const ADDRESS_START = "line:";

/** Someone who is a friend of one account is none of another, so an address names both. */
export function addressPrefixOf(botId: string): string {
  return `${ADDRESS_START}${botId}:`;
}

export function userIdOf(address: string): string {
  return address.slice(address.lastIndexOf(":") + 1);
}

export function webhookPath(storeId: string): string {
  return `/line/${storeId}`;
}

export function webhookUrlOf({ id, publicUrl }: Store): string | null {
  return publicUrl ? publicUrl + webhookPath(id) : null;
}

export async function connectAccount(
  app: App,
  { id, row }: Store,
  { channelAccessToken: accessToken, channelSecret: signingSecret }: z.output<typeof credentialsSchema>,
): Promise<void> {
  if (row.sandbox) throw new Refusal("A demo store can never send.", "conflict");
  const bot = await callLine(app, { accessToken }, (line) => line.getBotInfo()).catch((error) => {
    const { kind, reason } = faultOfError(error);
    throw new Refusal(reason, "conflict", kind === "account" ? "token-refused" : "provider-silent");
  });
  const addressPrefix = addressPrefixOf(bot.userId);
  const account = {
    ...sealFields(app.secrets, id, "chat", { accessToken, signingSecret }),
    addressPrefix,
    handle: bot.basicId,
  };
  await withStoreLocked(app, id, async (tx, { chat }) => {
    if (await tx.chatAccount.count({ where: { addressPrefix, storeId: { not: id } } })) {
      throw new Refusal("Another store uses this LINE account. Each needs its own.", "conflict", "account-taken");
    }
    const ownerAddress = chat?.addressPrefix === addressPrefix ? chat.ownerAddress : null;
    const upsert = { create: { ...account, ...FIRST_SPENDING }, update: { ...account, ownerAddress } };
    await changeStore(app, id, { chat: { upsert }, ...REFRESH_ALL }, tx);
  });
}

export function setSpending(
  app: App,
  storeId: string,
  update: Partial<z.output<typeof spendingSchema>>,
): Promise<void> {
  return withStoreLocked(app, storeId, async (tx, store) => {
    accountOf(store);
    await changeStore(app, storeId, { chat: { update } }, tx);
  });
}

/** Its friends stay members, and are reached again if the same account comes back. */
export function disconnectAccount(app: App, storeId: string): Promise<void> {
  return withStoreLocked(app, storeId, async (tx, { chat, sender, row }) => {
    if (chat)
      await changeStore(app, storeId, { chat: { delete: true }, live: row.live && !!sender, ...REFRESH_ALL }, tx);
  });
}

export const quotaSchema = z.object({
  used: z.int().describe("By Regulars and by anything else that sends from the account"),
  limit: z.int().nullable(),
});

export function readQuota(app: App, store: Store): Promise<z.output<typeof quotaSchema>> {
  return callLine(app, accountOf(store), async (line) => {
    const [quota, consumption] = await Promise.all([line.getMessageQuota(), line.getMessageQuotaConsumption()]);
    return { used: consumption.totalUsage, limit: quota.value ?? null };
  });
}
