import { randomUUID } from "node:crypto";
import { z } from "zod";
import { UNDECIDED } from "../customers/consent/holds.js";
import { isChatAddress } from "../customers/identities.js";
import { labelOf } from "../customers/label.js";
import {
  type Customer,
  type Message,
  MessageStatus,
  type Prisma,
  type Reply,
  ReplyDecision,
} from "../generated/prisma/client.js";
import { type Db, insertRows } from "../platform/database/sql.js";
import { formatInstant } from "../platform/local-time.js";
import type { Store } from "../stores/store.js";
import { channelNamed } from "./channels/index.js";
import { REASONS, type Reason } from "./reasons.js";

export const messageSchema = z.object({
  id: z.uuid(),
  customerId: z.int().nullable(),
  to: z.string(),
  channel: z.string().describe("Such as sms"),
  provider: z.string(),
  kind: z.string().describe("A campaign, or invitation, confirmation, help, digest or test"),
  status: z.enum(MessageStatus),
  reason: z.string().nullable(),
  reasonCode: z.string().nullable().describe("Why it was dropped, or the kind of fault that stopped it"),
  body: z.string(),
  segments: z.int(),
  at: z.string(),
});

export const plannedTextSchema = z.object({
  customerId: z.int(),
  to: z.string(),
  campaign: z.string(),
  at: z.string(),
});

export type MessageView = z.output<typeof messageSchema>;
export type PlannedText = z.output<typeof plannedTextSchema>;

export type NewMessage = Prisma.MessageCreateManyInput;

/** The one place where a message gets its row. One whose key the store has used before is ignored. */
export function recordMessages(db: Db, messages: readonly NewMessage[]): Promise<void> {
  return insertRows(
    db,
    "Message",
    messages.map((message) => ({ id: randomUUID(), ...message })),
  );
}

export function viewMessage(store: Store, message: Message, customer: Customer | null): MessageView {
  const { id, customerId, kind, status, reason, errorCode, body, segments, address } = message;
  const channel = channelNamed(message.channel);
  return {
    id,
    customerId,
    to: labelOf(customer ?? { name: null, code: null, phone: address }),
    channel: channel.name,
    provider: channel.provider,
    kind,
    status,
    reason: REASONS[reason as Reason] ?? reason,
    reasonCode: errorCode === null ? (reason && reason in REASONS ? reason : null) : channel.kindOfCode(errorCode),
    body,
    segments,
    at: formatInstant(message.at.getTime(), store.zone),
  };
}

/** The newest first. `after` is the id of the last message of the page before. */
export async function listMessages(
  db: Db,
  store: Store,
  { status, limit, after }: { status?: MessageStatus; limit: number; after?: string },
): Promise<MessageView[]> {
  const messages = await db.message.findMany({
    where: { storeId: store.id, status },
    orderBy: [{ at: "desc" }, { id: "desc" }],
    take: limit,
    ...(after ? { cursor: { id: after, storeId: store.id }, skip: 1 } : {}),
    include: { customer: true },
  });
  return messages.map((message) => viewMessage(store, message, message.customer));
}

/** The soonest first. Each is checked again when its time comes. */
export async function listPlannedTexts(db: Db, store: Store, limit: number): Promise<PlannedText[]> {
  const plans = await db.forecast.findMany({
    where: { storeId: store.id, textDueAt: { not: null } },
    orderBy: { textDueAt: "asc" },
    take: limit,
    select: { customer: true, textCampaign: true, textDueAt: true },
  });
  return plans.map(({ customer, textCampaign, textDueAt }) => ({
    customerId: customer.id,
    to: labelOf(customer),
    campaign: textCampaign ?? "",
    at: formatInstant(Number(textDueAt), store.zone),
  }));
}

export const replySchema = z.object({
  id: z.string(),
  customerId: z.int().nullable(),
  phone: z.string().describe("For a message from a chat app, what the customer is called"),
  body: z.string(),
  intent: z.string().describe("stop, doubtful, start, help or other"),
  at: z.string(),
  decideBy: z.string().nullable().describe("While a doubtful reply is undecided, when it will count as an opt-out"),
  decision: z.enum(ReplyDecision).nullable(),
});

export type ReplyView = z.output<typeof replySchema>;

export function viewReply(store: Store, reply: Reply & { customer?: Customer | null }): ReplyView {
  const { sid, customerId, address, body, intent, at, decideBy, decision } = reply;
  const local = (time: Date): string => formatInstant(time.getTime(), store.zone);
  return {
    id: sid,
    customerId,
    phone: isChatAddress(address) ? labelOf(reply.customer ?? { name: null, code: null, phone: address }) : address,
    body,
    intent,
    at: local(at),
    decideBy: decideBy && local(decideBy),
    decision,
  };
}

export async function listReplies(
  db: Db,
  store: Store,
  { limit, undecided }: { limit: number; undecided?: boolean },
): Promise<ReplyView[]> {
  const where = { storeId: store.id, ...(undecided && UNDECIDED) };
  const replies = await db.reply.findMany({ where, orderBy: { at: "desc" }, take: limit, include: { customer: true } });
  return replies.map((reply) => viewReply(store, reply));
}
