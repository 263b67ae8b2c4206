import { z } from "zod";
import { deadlineFrom, refreshHolds, settleReplies, UNDECIDED } from "../../customers/consent/holds.js";
import { hasOptedOut, stopTexts } from "../../customers/consent/opt-outs.js";
import { findHolder } from "../../customers/identities.js";
import { wakeRecompute } from "../../forecast/stale-marks.js";
import type { Reply, ReplyDecision } from "../../generated/prisma/client.js";
import type { App } from "../../platform/app.js";
import { type Db, retryingRaces } from "../../platform/database/sql.js";
import { found, Refusal } from "../../platform/errors.js";
import { getStore, lockStores, type Store } from "../../stores/store.js";
import { channelOf } from "../channels/index.js";

// A reply that may be a request to stop. Each store that shares the sender and knows the number files its own copy,
// so a hold outlasts an erasure in another store or a change of sender. One decision settles all the copies.

export const ownerDecisionField = z.enum(["stop", "ordinary"]);
export type OwnerDecision = z.output<typeof ownerDecisionField>;

const MEANS_STOP: Record<ReplyDecision, boolean> = {
  stop: true,
  lapsed: true,
  opted_out: true,
  ordinary: false,
  rejoined: false,
};

const LAPSES_A_JOB = 50;

/**
 * Files the reply in each of the stores that has the customer and lacks the reply, and in the store that `reply` names
 * even for a stranger. Returns the customers whom it puts on hold.
 */
export async function fileDoubtfulReply(
  tx: Db,
  stores: readonly Store[],
  reply: Pick<Reply, "storeId" | "sid" | "address" | "body" | "at">,
  now: number,
): Promise<number[]> {
  const { sid, address, body, at } = reply;
  // Replies can arrive out of order.
  const laterStarts = await tx.reply.count({
    where: { storeId: { in: stores.map(({ id }) => id) }, address, intent: "start", at: { gt: at } },
  });
  const writers: (number | null)[] = [];
  for (const store of stores) {
    const customerId = (await findHolder(tx, store.id, address))?.id ?? null;
    if (customerId === null && store.id !== reply.storeId) continue;
    const decision = (await hasOptedOut(tx, store, address)) ? "opted_out" : laterStarts > 0 ? "rejoined" : null;
    const decideBy = decision ? null : deadlineFrom(now);
    await tx.reply.createMany({
      data: { storeId: store.id, sid, customerId, address, body, at, intent: "doubtful", decision, decideBy },
      skipDuplicates: true,
    });
    writers.push(customerId);
  }
  return refreshHolds(tx, writers);
}

/** Decides a reply unless that is done, and returns it as it then stands. */
async function settle(app: App, store: Store, sid: string, decision: OwnerDecision | "lapsed"): Promise<Reply> {
  const own = { storeId: store.id, sid, intent: "doubtful" };
  const { address } = found(await app.db.reply.findFirst({ where: own }), "doubtful reply");
  const storeIds = await channelOf(address).storesSharingSender(app.db, store);
  const copies = { storeId: { in: storeIds }, sid };

  const decide = async (tx: Db): Promise<number[]> => {
    const stores = await lockStores(app, tx, storeIds);
    const filed = await tx.reply.findMany({ where: copies });
    const reply = filed.find(({ storeId }) => storeId === store.id);
    if (!reply?.decideBy) return [];
    const released = await settleReplies(tx, copies, decision);
    if (!MEANS_STOP[decision]) return released;
    // Where it was settled before, as by rejoining at that store's counter, that stands.
    const undecided = stores.filter(({ id }) => !filed.some((copy) => copy.storeId === id && !copy.decideBy));
    // It counts from when it was written, so that a START which is still on its way lifts it.
    const act = { phone: address, at: reply.at.getTime(), source: "reply", wording: reply.body };
    return [...released, ...(await stopTexts(tx, undecided, act))];
  };
  wakeRecompute(app, await retryingRaces(() => app.db.$transaction(decide)));
  return found(await app.db.reply.findFirst({ where: own }), "doubtful reply");
}

/** Saying the same twice changes nothing. Saying the opposite of what stands is refused. */
export async function decideReply(app: App, store: Store, sid: string, decision: OwnerDecision): Promise<Reply> {
  const reply = await settle(app, store, sid, decision);
  const hasStopped = MEANS_STOP[reply.decision ?? decision];
  if (hasStopped === MEANS_STOP[decision]) return reply;
  throw new Refusal(
    hasStopped
      ? "This number has opted out already. Only the customer can start the texts again."
      : "This reply was already settled as no request to stop. Opt the number out at the counter instead.",
    "conflict",
    "reply-decided",
  );
}

/** Counts as opt-outs the replies that nobody decided in time. Returns whether there may be more. */
export async function lapseReplies(app: App, storeId: string): Promise<boolean> {
  const store = await getStore(app, storeId);
  const due = await app.db.reply.findMany({
    where: { storeId, decideBy: { lte: new Date(app.clock.now()) } },
    orderBy: { at: "asc" },
    take: LAPSES_A_JOB,
    select: { sid: true },
  });
  for (const { sid } of due) await settle(app, store, sid, "lapsed");
  return due.length === LAPSES_A_JOB;
}

/** How many replies wait for the owner, and when the first of them will count as an opt-out. */
export async function countUndecided(db: Db, storeId: string): Promise<{ count: number; decideBy: Date } | null> {
  const { _count, _min } = await db.reply.aggregate({
    where: { storeId, ...UNDECIDED },
    _count: true,
    _min: { decideBy: true },
  });
  return _min.decideBy && { count: _count, decideBy: _min.decideBy };
}
