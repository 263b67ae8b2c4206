import { parsePhoneNumberFromString } from "libphonenumber-js";
import { stopTexts } from "../customers/consent/opt-outs.js";
import { markCustomersStale, wakeRecompute } from "../forecast/stale-marks.js";
import type { Message, MessageStatus, Prisma } from "../generated/prisma/client.js";
import { type App, perApp } from "../platform/app.js";
import { Batcher } from "../platform/batching.js";
import { HOUR, MINUTE } from "../platform/clock.js";
import { type Db, records, retryingRaces, sql, timestamp } from "../platform/database/sql.js";
import { lockStores, type Store } from "../stores/store.js";
import { refund } from "./budget.js";
import { type Channel, describeFault, type Fault, type Report, type Stage } from "./channels/channel.js";
import { strikesFor, watchForRun } from "./failure-run.js";
import { pauseForFault } from "./pause.js";

/** The statuses of a text that may have arrived. News comes late, twice or out of order, so it only moves rightwards. */
export const PROGRESS: MessageStatus[] = ["sending", "unknown", "accepted", "sent", "delivered"];

export interface Progress {
  id: string;
  storeId: string;
  sid: string;
  status: Stage;
  /** When to ask the provider again. */
  dueAt: string | null;
}

const COLUMNS = { id: "uuid", storeId: "uuid", sid: "text", status: '"MessageStatus"', dueAt: "timestamp" };

async function save(app: App, news: Progress[]): Promise<never[]> {
  const order = sql`${PROGRESS}::text[]::"MessageStatus"[]`;
  const statement = sql`
    WITH furthest AS (
      SELECT DISTINCT ON (id, "storeId") * FROM ${records(news, COLUMNS)}
      ORDER BY id, "storeId", array_position(${order}, status) DESC
    ), moved AS (
      UPDATE "Message" m SET status = r.status, sid = r.sid, reason = NULL, "dueAt" = r."dueAt" FROM furthest r
      WHERE m.id = ANY(ARRAY(SELECT id FROM furthest)) AND m.id = r.id AND m."storeId" = r."storeId"
        AND array_position(${order}, m.status) < array_position(${order}, r.status)
      RETURNING m."customerId", m.status
    )
    UPDATE "Customer" SET "failedTexts" = 0
    WHERE id = ANY(ARRAY(SELECT "customerId" FROM moved WHERE status = 'delivered')) AND "failedTexts" > 0`;
  await retryingRaces(() => app.db.$executeRaw(statement));
  return [];
}

const saves = perApp((app) => new Batcher<Progress, void>((news) => save(app, news), { size: 500 }));

/** Resolves once it is stored. News that arrives together shares a commit. */
export function recordProgress(app: App, progress: Progress): Promise<void> {
  return saves(app).add(progress);
}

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
async function drawConsequences(
  app: App,
  tx: Db,
  store: Store,
  channel: Channel,
  message: Message,
  fault: Fault,
): Promise<number[]> {
  const { customerId, address: phone } = message;
  if (fault.kind === "account") await pauseForFault(app, tx, store.id, describeFault(channel, fault));
  if (customerId === null) return [];
  const increment = strikesFor(fault.kind);
  if (increment > 0)
    await tx.customer.updateMany({ where: { id: customerId, phone }, data: { failedTexts: { increment } } });
  await markCustomersStale(tx, [customerId]);
  return [customerId];
}

/** One visitor from abroad must not pause the texts to everyone at home. */
function faultAt(store: Store, address: string, fault: Fault): Fault {
  const country = parsePhoneNumberFromString(address)?.country ?? store.country;
  return fault.isByDestination && country !== store.country ? { ...fault, kind: "bad-number" } : fault;
}

async function recordFault(
  app: App,
  store: Store,
  channel: Channel,
  id: string,
  reported: Fault,
  sid: string | null,
): Promise<void> {
  const now = app.clock.now();
  const text = await app.db.message.findFirst({ where: { id, storeId: store.id }, select: { address: true } });
  const fault = faultAt(store, text?.address ?? "", reported);
  const status = statusAfter(fault);
  const record = async (tx: Db): Promise<number[]> => {
    const stores = await lockStores(
      app,
      tx,
      fault.kind === "opted-out" ? await channel.storesSharingSender(tx, store) : [store.id],
    );
    const message = await advance(tx, store, id, status, {
      sid,
      errorCode: fault.code,
      reason: fault.reason,
      dueAt: status === "unknown" ? new Date(now + MINUTE) : null,
      retryAt: status === "unsent" ? new Date(now + RETRY_AFTER) : null,
    });
    if (!message || status === "unknown") return [];
    const touched =
      fault.kind === "opted-out" && message.address
        ? await stopTexts(tx, stores, { phone: message.address, at: now, source: channel.provider.toLowerCase() })
        : await drawConsequences(app, tx, store, channel, message, fault);
    if (sid === null) await refund(tx, store, channel, message.at.getTime(), message.segments);
    // The planner finds a campaign's text a new time by itself. A notice goes back in the queue.
    if (status === "unsent" && sid === null && message.key !== null) {
      await tx.message.update({ where: { id }, data: { status: "queued", dueAt: message.retryAt } });
    }
    const [locked] = stores.filter((one) => one.id === store.id);
    return status === "failed"
      ? [...touched, ...(await watchForRun(app, tx, locked, channel, message, fault))]
      : touched;
  };
  wakeRecompute(app, await retryingRaces(() => app.db.$transaction(record)));
}

/** Takes the provider's word on a text, from the call that made it, a callback or a look-up. */
export async function recordReport(
  app: App,
  store: Store,
  channel: Channel,
  id: string,
  report: Report,
): Promise<void> {
  if (report.fault) return recordFault(app, store, channel, id, report.fault, report.sid);
  // With callbacks, asking is only a backstop.
  const askAt = app.clock.now() + (store.publicUrl ? HOUR : MINUTE);
  const dueAt = report.stage === "delivered" || !channel.lookUp ? null : timestamp(askAt);
  await recordProgress(app, { id, storeId: store.id, sid: report.sid, status: report.stage, dueAt });
}
