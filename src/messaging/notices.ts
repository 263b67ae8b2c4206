import { isSuppressedAfter } from "../customers/consent/opt-outs.js";
import { isChatAddress } from "../customers/identities.js";
import { type CustomerFacts, loadFacts } from "../forecast/facts.js";
import type { Message } from "../generated/prisma/client.js";
import { MS_PER_DAY } from "../model/day.js";
import { MINUTE } from "../platform/clock.js";
import { type Db, timestamp } from "../platform/database/sql.js";
import type { Store } from "../stores/store.js";
import { capDaysFor } from "../stores/terms.js";
import { type Addressee, atPhone, inChat, ownerAt, whyUntextable } from "./addressee.js";
import { channelOf } from "./channels/index.js";
import type { Claims } from "./claim.js";
import { composeText, wordingOf } from "./compose.js";
import { type Span, sendHours } from "./hours.js";
import { type NewMessage, recordMessages } from "./outbox.js";

// A notice is a text that is no marketing: an invitation, a confirmation, an answer to HELP, or word to the owner. It ignores the
// cap and the holdout, and keeps to the hours and the budget.

const LATEST_DAYS = 7;

/** An answer's token lasts a minute. */
const ANSWER_WITHIN = 50_000;

export type Notice = { key: string } & (
  | { kind: "confirmation" | "help"; customerId: number }
  /** In the chat app, to what the customer has just done there. */
  | { kind: "invitation" | "confirmation" | "help"; customerId: number; address: string; answerToken?: string }
  | { kind: "digest"; address: string; body: string }
);

const CONFIRMATIONS_AT_ONCE = 2000;

function queued(storeId: string, notice: Notice, time: number): NewMessage {
  const at = new Date(time);
  const channel = channelOf("address" in notice ? notice.address : null).name;
  return { ...notice, storeId, channel, marketing: false, status: "queued", at, dueAt: at };
}

/** A notice whose key was queued before is ignored. */
export function queueNotice(db: Db, storeId: string, notice: Notice, now: number): Promise<void> {
  return recordMessages(db, [queued(storeId, notice, now)]);
}

/** Queues a confirmation for each consent in the ledger that asks for one: at most one a day for a customer. */
export async function queueConfirmations(db: Db, storeId: string): Promise<void> {
  const consents = await db.consentEvent.findMany({
    where: { storeId, confirmAt: { not: null } },
    take: CONFIRMATIONS_AT_ONCE,
    select: { id: true, customerId: true, confirmAt: true },
  });
  if (consents.length === 0) return;
  const notices = consents.map(({ customerId, confirmAt }) => {
    const key = `confirmation ${customerId} ${timestamp(Number(confirmAt)).slice(0, 10)}`;
    return queued(storeId, { kind: "confirmation", key, customerId }, Number(confirmAt));
  });
  // A crash between the two leaves them to be queued again, under the same keys.
  await recordMessages(db, notices);
  await db.consentEvent.updateMany({ where: { id: { in: consents.map(({ id }) => id) } }, data: { confirmAt: null } });
  if (consents.length === CONFIRMATIONS_AT_ONCE) await queueConfirmations(db, storeId);
}

export function confirmationText(store: Store, customer: CustomerFacts): string {
  return composeText(store, [wordingOf(store).confirmation(capDaysFor(store, customer))], atPhone(customer));
}

/**
 * Those who added the shop while its texts were only previews have not been asked yet. The newest are asked now, on half
 * of the budget at most. The rest are asked when they next write.
 */
export async function queueInvitationsAgain(db: Db, store: Store, now: number): Promise<void> {
  const invitation = { storeId: store.id, kind: "invitation" };
  const previews = await db.message.findMany({
    where: {
      ...invitation,
      status: "preview",
      customer: {
        chatConsentAt: null,
        messages: { none: { ...invitation, status: { notIn: ["preview", "dropped"] } } },
      },
    },
    distinct: "customerId",
    orderBy: { at: "desc" },
    take: Math.floor((store.chat?.monthlyBudget ?? 0) / 2),
  });
  const at = new Date(now);
  for (const { id, address, at: askedAt } of previews) {
    if (!(await isSuppressedAfter(db, [store.id], String(address), askedAt.getTime() - 1)))
      await db.message.updateMany({ where: { id, status: "preview" }, data: { status: "queued", at, dueAt: at } });
  }
}

async function bodyOf(
  { tx, store }: Claims,
  notice: Message,
  to: Addressee,
  customer?: CustomerFacts,
): Promise<string> {
  if (!customer) return notice.body;
  const { chat, help } = wordingOf(store);
  const say = (sentence: string): string => composeText(store, [sentence], { ...to, id: customer.id });
  if (notice.kind === "help") return say(help(store.settings.ownerEmail));
  if (!isChatAddress(to.address ?? "")) return confirmationText(store, customer);
  if (notice.kind === "confirmation") return say(chat.confirmation(capDaysFor(store, customer)));
  const { code } = await tx.customer.findUniqueOrThrow({ where: { id: customer.id }, select: { code: true } });
  return say(chat.invitation(code, store.settings.capDays));
}

/** A notice stays on the channel that it is about. An invitation needs no consent, since they asked for it. */
async function addresseeOfNotice({ tx, store }: Claims, notice: Message, customer?: CustomerFacts): Promise<Addressee> {
  if (!customer) return ownerAt(tx, store, notice.address ?? "");
  if (!isChatAddress(notice.address ?? "")) return atPhone(customer);
  const to = inChat(store, customer);
  if (!to) return { ...atPhone(customer), consent: "none", address: null };
  if (notice.kind !== "invitation") return to;
  const hasStoppedSince = await isSuppressedAfter(tx, [store.id], String(to.address), notice.at.getTime());
  return { ...to, consent: hasStoppedSince ? "withdrawn" : "given" };
}

function nextOpening({ store, now }: Claims, notice: Message, { address }: Addressee): Span | null {
  const hours = sendHours(store, address);
  for (let day = store.dayAt(now); day <= store.dayAt(notice.at.getTime() + LATEST_DAYS * MS_PER_DAY); day++) {
    const opening = hours.openingOn(day, now);
    if (opening) return opening;
  }
  return null;
}

async function claimNotice(claims: Claims, notice: Message, customer: CustomerFacts | undefined): Promise<void> {
  const { tx, store, now } = claims;
  const to = await addresseeOfNotice(claims, notice, customer);
  const text = { kind: notice.kind, isPromotion: false, to, at: now, queuedId: notice.id };
  const barred = whyUntextable(store, to);
  const answerToken = (now - notice.at.getTime() < ANSWER_WITHIN && notice.answerToken) || undefined;
  const isMoot = notice.kind === "invitation" && customer?.chat?.consent === "given";
  const opening =
    barred || isMoot ? null : answerToken ? { from: now, until: now + MINUTE } : nextOpening(claims, notice, to);
  if (!opening) return claims.drop(text, barred ?? "moment-passed");
  if (opening.from > now) {
    await tx.message.update({
      where: { id: notice.id },
      data: { dueAt: new Date(opening.from) },
      select: { id: true },
    });
    return;
  }
  const body = await bodyOf(claims, notice, to, customer);
  claims.claim({
    ...text,
    body,
    answerToken,
    segments: answerToken ? 0 : to.channel.unitsOf(body),
    until: opening.until,
  });
}

export async function claimNotices(claims: Claims, ids: string[]): Promise<void> {
  const { tx, now } = claims;
  const notices = await tx.message.findMany({
    where: { id: { in: ids }, status: "queued", dueAt: { lte: new Date(now) } },
  });
  const customers = await loadFacts(
    tx,
    notices.flatMap(({ customerId }) => customerId ?? []),
  );
  for (const notice of notices) {
    await claimNotice(
      claims,
      notice,
      customers.find(({ id }) => id === notice.customerId),
    );
    if (claims.isRateSpent) return;
  }
}
