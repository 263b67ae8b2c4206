import { z } from "zod";
import type { Sender } from "../../../generated/prisma/client.js";
import type { App } from "../../../platform/app.js";
import { HOUR, MINUTE } from "../../../platform/clock.js";
import type { Db } from "../../../platform/database/sql.js";
import { Refusal } from "../../../platform/errors.js";
import { line } from "../../../platform/fields.js";
import { toE164 } from "../../../platform/phone.js";
import { sealFields } from "../../../platform/secrets/sealed-fields.js";
import { hashToken } from "../../../platform/tokens.js";
import { changeStore, REFRESH_ALL, type Store } from "../../../stores/store.js";

export const senderSchema = z.strictObject({
  accountSid: z
    .string()
    .trim()
    .regex(/^AC[0-9a-f]{32}$/i, "must be AC and 32 hexadecimal digits"),
  authToken: line(128).describe("The account's auth token, or with apiKeySid that key's secret"),
  apiKeySid: z
    .string()
    .trim()
    .regex(/^SK[0-9a-f]{32}$/i, "must be SK and 32 hexadecimal digits")
    .nullable()
    .default(null),
  webhookSecret: line(128)
    .nullable()
    .default(null)
    .describe(
      "What Twilio signs webhooks with, if not authToken: a shared key's secret, or beside an API key the auth token",
    ),
  from: line(40).describe("A Twilio number, a short code, a sender name, or the SID of a messaging service"),
  segmentsPerMinute: z.int().min(1).max(1_000_000).default(60),
});

/** Twilio takes the id of a pool of numbers in place of one. */
export function isMessagingService(address: string): boolean {
  return /^MG[0-9a-f]{32}$/i.test(address);
}

export function isShortCode(address: string): boolean {
  return /^\d{3,6}$/.test(address);
}

/** For work that cannot go on without one. */
export function senderOf({ sender }: Store): Sender {
  if (!sender) throw new Refusal("This store has no Twilio account yet.", "conflict");
  return sender;
}

export async function storesSharingSender(db: Db, store: Store): Promise<string[]> {
  if (!store.sender) return [store.id];
  const others = await db.sender.findMany({ where: { shareKey: store.sender.shareKey }, select: { storeId: true } });
  return [...new Set([store.id, ...others.map(({ storeId }) => storeId)])];
}

/** Far more than a clock is likely to be wrong by. */
const FIRST_LOOK_BACK = 7 * 24 * HOUR;

function addressOf(from: string, store: Store): string {
  // A name that is registered in Hong Kong starts with #.
  const isName = /^(?=.*[a-z])(?=.{1,11}$)#?[a-z0-9 ]+$/i.test(from);
  return isMessagingService(from) || isShortCode(from) || isName ? from : toE164(from, store.country);
}

export async function setSender(
  app: App,
  store: Store,
  { from, ...account }: z.output<typeof senderSchema>,
): Promise<void> {
  if (store.row.sandbox) throw new Refusal("A demo store can never send.", "conflict");
  const address = addressOf(from, store);
  const now = app.clock.now();
  // The token is part of the key, so that no store can join another's sender by naming it. It is long and
  // random, so its hash gives nothing away; and with no secret key in it, stores still share opt-outs if that is lost.
  const shareKey = hashToken(`${account.accountSid} ${account.authToken} ${address}`);
  const sender = { ...sealFields(app.secrets, store.id, "sender", account), address, shareKey };
  const first = {
    newestReplyAt: new Date(now - FIRST_LOOK_BACK),
    polledAt: new Date(now),
    pollDueAt: new Date(now + MINUTE),
  };
  const moved = store.sender && store.sender.address !== address ? { formerAddress: store.sender.address } : {};
  const upsert = { create: { ...sender, ...first }, update: { ...sender, ...moved, failedPolls: 0 } };
  await changeStore(app, store.id, { sender: { upsert }, ...REFRESH_ALL });
}
