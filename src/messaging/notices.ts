import { whyUntextable } from "../campaigns/planner.js";
import type { Reason } from "../campaigns/reasons.js";
import { hasOptedOut } from "../customers/consent/opt-outs.js";
import { type CustomerFacts, loadFacts } from "../forecast/facts.js";
import type { Message, Prisma } from "../generated/prisma/client.js";
import { MS_PER_DAY } from "../model/day.js";
import type { Db } from "../platform/database/sql.js";
import type { Store } from "../stores/store.js";
import { claimText, type Turn } from "./claim.js";
import { composeText, countSegments, wordingOf } from "./compose.js";
import { type Span, sendHours } from "./hours.js";

// A notice is a text that is no marketing: a confirmation, an answer to HELP, or word to the owner. It ignores the
// cap and the holdout, and keeps to the hours and the budget.

const LATEST_DAYS = 7;

export type Notice = { key: string } & (
  | { kind: "confirmation" | "help"; customerId: number }
  | { kind: "digest"; phone: string; body: string }
);

/** A notice whose key was queued before is ignored. */
export async function queueNotice(db: Db, storeId: string, notice: Notice, now: number): Promise<void> {
  const at = new Date(now);
  await db.message.createMany({
    data: { ...notice, storeId, marketing: false, status: "queued", at, dueAt: at },
    skipDuplicates: true,
  });
}

function bodyOf(store: Store, notice: Message, customer: CustomerFacts | undefined): string {
  if (!customer) return notice.body;
  const { help, confirmation } = wordingOf(store);
  const sentence = notice.kind === "help" ? help(store.settings.ownerEmail) : confirmation(store.settings.capDays);
  return composeText(store, [sentence], customer);
}

function nextOpening({ store, now }: Turn, notice: Message, phone: string | null): Span | null {
  const hours = sendHours(store, phone);
  for (let day = store.dayAt(now); day <= store.dayAt(notice.at.getTime() + LATEST_DAYS * MS_PER_DAY); day++) {
    const opening = hours.openingOn(day, now);
    if (opening) return opening;
  }
  return null;
}

async function whyBarred(
  { tx, store }: Turn,
  notice: Message,
  customer: CustomerFacts | undefined,
): Promise<Reason | null> {
  if (customer) return whyUntextable(store, customer);
  return notice.phone && (await hasOptedOut(tx, store, notice.phone)) ? "opted-out" : null;
}

async function settle(
  turn: Turn,
  notice: Message,
  customer: CustomerFacts | undefined,
): Promise<Prisma.MessageUpdateInput | null> {
  const { store, now, allowance } = turn;
  const drop = (reason: Reason): Prisma.MessageUpdateInput => ({ status: "dropped", reason, dueAt: null });
  const barred = await whyBarred(turn, notice, customer);
  if (barred) return drop(barred);
  const phone = customer ? customer.phone : notice.phone;
  const opening = nextOpening(turn, notice, phone);
  if (!opening) return drop("moment-passed");
  if (opening.from > now) return { dueAt: new Date(opening.from) };

  const body = bodyOf(store, notice, customer);
  const segments = countSegments(body);
  if (!allowance.isInBudget(segments)) return drop("over-budget");
  turn.isRateSpent = !allowance.isInRate(segments);
  if (turn.isRateSpent) return null;
  const fate = claimText(turn, { id: notice.id, body, phone: phone ?? "", until: opening.until }, segments);
  return { ...fate, phone, body, segments, live: store.row.live, at: new Date(now) };
}

export async function claimNotices(turn: Turn, ids: string[]): Promise<void> {
  const { tx, now } = turn;
  const notices = await tx.message.findMany({
    where: { id: { in: ids }, status: "queued", dueAt: { lte: new Date(now) } },
  });
  const customers = await loadFacts(
    tx,
    notices.flatMap(({ customerId }) => customerId ?? []),
  );
  for (const notice of notices) {
    const data = await settle(
      turn,
      notice,
      customers.find(({ id }) => id === notice.customerId),
    );
    if (!data) return;
    await tx.message.update({ where: { id: notice.id }, data, select: { id: true } });
  }
}
