import { budgetBar, claimDueTexts } from "../campaigns/send-due.js";
import { wakeRecompute } from "../forecast/stale-marks.js";
import type { App } from "../platform/app.js";
import { getStore, type Store } from "../stores/store.js";
import { type Turn, takeTurn } from "./claim.js";
import { deliver } from "./deliver.js";
import { hasReadReplies } from "./inbox/poll-replies.js";
import { claimNotices } from "./notices.js";

/** A job ends after this many turns, so that other stores get theirs. */
const TURNS_A_JOB = 10;
const PREVIEWS_A_TURN = 100;
const MOST_IN_FLIGHT = 20;

/** A crash leaves every text in flight unknown, so no more are claimed at once than the sender's rate calls for. */
function turnSize({ row, sender }: Store): number {
  if (!row.live || !sender) return PREVIEWS_A_TURN;
  return Math.min(MOST_IN_FLIGHT, Math.ceil(sender.segmentsPerMinute / 300));
}

/** Returns whether sending can go on now. */
async function sendInTurns<Id>(
  app: App,
  store: Store,
  ids: Id[],
  claim: (turn: Turn, ids: Id[]) => Promise<void>,
): Promise<boolean> {
  const size = turnSize(store);
  for (let start = 0; start < ids.length; start += size) {
    const turn = await takeTurn(app, store.id, async (held) => {
      if (held.store.row.live === store.row.live) await claim(held, ids.slice(start, start + size));
    });
    if (!turn) return false;
    const results = await Promise.all(turn.outgoing.map((text) => deliver(app, turn.store, text)));
    const setbacks = results.filter((result) => result === "back-off").length;
    if (turn.isRateSpent || setbacks > results.length / 2) return false;
  }
  return true;
}

/** Sends some of what is due for a store: notices, then campaigns' texts, the best first. Returns whether to go on. */
export async function sendDue(app: App, storeId: string): Promise<boolean> {
  const store = await getStore(app, storeId);
  if (store.row.pausedReason !== null) return false;
  if (store.row.live && !(await hasReadReplies(app, store))) return false;
  const now = app.clock.now();
  const take = turnSize(store) * TURNS_A_JOB;
  const due = { lte: new Date(now) };

  const notices = await app.db.message.findMany({
    where: { storeId, status: "queued", dueAt: due },
    take,
    select: { id: true },
  });
  const noticeIds = notices.map(({ id }) => id);
  if (!(await sendInTurns(app, store, noticeIds, claimNotices))) return false;

  const plans = await app.db.forecast.findMany({
    where: { storeId, textDueAt: due },
    orderBy: [{ textWorth: "desc" }, { customerId: "asc" }],
    take,
    select: { customerId: true },
  });
  const customerIds = plans.map(({ customerId }) => customerId);
  const leastWorth = plans.length > 0 ? await budgetBar(app.db, store, now) : 0;
  const canGoOn = await sendInTurns(app, store, customerIds, (turn, ids) => claimDueTexts(turn, ids, leastWorth));
  wakeRecompute(app, customerIds);
  return canGoOn && (notices.length === take || plans.length === take);
}
