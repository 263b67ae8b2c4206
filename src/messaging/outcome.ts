import { parsePhoneNumberFromString } from "libphonenumber-js";
import { MOST_FAILED_TEXTS } from "../campaigns/planner.js";
import { storesSharingSender, suppress } from "../consent/opt-out.js";
import type { Message, MessageStatus, Prisma } from "../generated/prisma/client.js";
import type { App } from "../platform/app.js";
import { HOUR, MINUTE } from "../platform/clock.js";
import { type Db, retryingRaces, timestamp } from "../platform/database/sql.js";
import { markCustomersStale, wakeRecompute } from "../stores/stale-customers.js";
import type { Store } from "../stores/store.js";
import { refund } from "../texts/allowance.js";
import { pauseForFault } from "./pause.js";
import { PROGRESS, recordProgress } from "./progress.js";
import { describeFault, type Fault, faultAbroad, faultOfCode } from "./twilio-errors.js";

const RETRY_AFTER = 15 * MINUTE;

async function advance(
  db: Db,
  store: Store,
  id: string,
  status: MessageStatus,
  data: Prisma.MessageUpdateManyMutationInput,
): Promise<Message | undefined> {
  // A failure ends any text that was not delivered.
  const earlier = PROGRESS.slice(0, PROGRESS.indexOf(PROGRESS.includes(status) ? status : "delivered"));
  const [message] = await db.message.updateManyAndReturn({
    where: { id, storeId: store.id, status: { in: earlier } },
    data: { status, ...data },
  });
  return message;
}

function statusAfter({ kind }: Fault): MessageStatus {
  if (kind === "no-answer") return "unknown";
  return kind === "busy" || kind === "account" ? "unsent" : "failed";
}

/** Acts on what a fault says of the number or the account. Returns the customers whose plans it touches. */
async function drawConsequences(app: App, tx: Db, store: Store, message: Message, fault: Fault): Promise<number[]> {
  const { customerId, phone } = message;
  if (fault.kind === "account") await pauseForFault(app, tx, store.id, describeFault(fault));
  if (fault.kind === "opted-out" && phone) {
    return suppress(tx, await storesSharingSender(tx, store), { phone, at: app.clock.now(), source: "twilio" });
  }
  if (customerId === null) return [];
  if (fault.kind === "bad-number" || fault.kind === "not-reached") {
    const increment = fault.kind === "bad-number" ? MOST_FAILED_TEXTS : 1;
    await tx.customer.updateMany({ where: { id: customerId, phone }, data: { failedTexts: { increment } } });
  }
  await markCustomersStale(tx, [customerId]);
  return [customerId];
}

/** `sid` is null if Twilio never took the text. */
export async function recordFault(
  app: App,
  store: Store,
  id: string,
  reported: Fault,
  sid: string | null,
): Promise<void> {
  const now = app.clock.now();
  const text = await app.db.message.findFirst({ where: { id, storeId: store.id }, select: { phone: true } });
  const country = parsePhoneNumberFromString(text?.phone ?? "")?.country ?? store.country;
  const fault = country === store.country ? reported : faultAbroad(reported);
  const status = statusAfter(fault);
  const record = async (tx: Db): Promise<number[]> => {
    const message = await advance(tx, store, id, status, {
      sid,
      errorCode: fault.code,
      reason: fault.reason,
      dueAt: status === "unknown" ? new Date(now + MINUTE) : null,
      retryAt: status === "unsent" ? new Date(now + RETRY_AFTER) : null,
    });
    if (!message || status === "unknown") return [];
    const touched = await drawConsequences(app, tx, store, message, fault);
    if (sid === null) await refund(tx, store, message.at.getTime(), message.segments);
    // The planner finds a campaign's text a new time by itself. A notice goes back in the queue.
    if (status === "unsent" && sid === null && message.key !== null) {
      await tx.message.update({ where: { id }, data: { status: "queued", dueAt: message.retryAt } });
    }
    return touched;
  };
  wakeRecompute(app, await retryingRaces(() => app.db.$transaction(record)));
}

/** Takes Twilio's word on a text, from the call that made it, a callback or a look-up. */
export async function recordTwilioStatus(
  app: App,
  store: Store,
  id: string,
  { sid, status, errorCode }: { sid: string; status: string; errorCode?: number | null },
): Promise<void> {
  if (["failed", "undelivered", "canceled"].includes(status)) {
    return recordFault(app, store, id, faultOfCode(errorCode ?? null), sid);
  }
  const reached = status === "delivered" || status === "sent" ? status : "accepted";
  // With callbacks, asking is only a backstop.
  const askAt = app.clock.now() + (store.publicUrl ? HOUR : MINUTE);
  const dueAt = reached === "delivered" ? null : timestamp(askAt);
  await recordProgress(app, { id, storeId: store.id, sid, status: reached, dueAt });
}
