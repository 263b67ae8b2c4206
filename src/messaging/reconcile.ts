import { hasOptedOut } from "../customers/consent/opt-outs.js";
import { isChatAddress } from "../customers/identities.js";
import { loadFacts } from "../forecast/facts.js";
import type { Message } from "../generated/prisma/client.js";
import type { App } from "../platform/app.js";
import { HOUR, MINUTE } from "../platform/clock.js";
import { getStore, type Store } from "../stores/store.js";
import { addresseeOf, whyNoPromotion } from "./addressee.js";
import type { Channel, Fault, Report } from "./channels/channel.js";
import { channelNamed, setUpChannels } from "./channels/index.js";
import { canOptOut } from "./compose.js";
import { FINDINGS } from "./doctor.js";
import { sendHours } from "./hours.js";
import { pollReplies } from "./inbox/poll-replies.js";
import { recordReport } from "./outcome.js";
import { pauseForFault } from "./pause.js";

const TEXTS_A_JOB = 100;
const AT_ONCE = 10;
const GIVE_UP_AFTER = 72 * HOUR;

const WORKER_LOST: Fault = {
  kind: "no-answer",
  code: null,
  reason: "The worker stopped before the provider answered.",
};

/** Its moment passes long before the provider forgets it. */
const RETRY_FOR = HOUR;

async function mayStillGo({ db }: App, store: Store, message: Message, now: number): Promise<boolean> {
  const { customerId, address, marketing, kind } = message;
  if (kind !== "test" && (!store.row.live || store.row.pausedReason !== null)) return false;
  if (kind !== "test" && sendHours(store, address).openingOn(store.dayAt(now), now)?.from !== now) return false;
  if (address === null || (await hasOptedOut(db, store, address))) return false;
  // Another account does not know the first call.
  if (isChatAddress(address) && !store.isOwnChat(address)) return false;
  if (!marketing || customerId === null) return true;
  const [to] = (await loadFacts(db, [customerId])).map((facts) => addresseeOf(store, facts));
  return to?.address === address && whyNoPromotion(store, to) === null;
}

/**
 * Sends a text in doubt again, where the provider drops a repeat. Only success is news: a refusal now does not show that
 * the first call failed. An answer took nothing from the budget, and has no such guard.
 */
async function tryAgain(app: App, store: Store, channel: Channel, message: Message): Promise<Report | null> {
  const { id, kind, address, body, segments, at } = message;
  const [now, until] = [app.clock.now(), at.getTime() + RETRY_FOR];
  if (segments === 0 || now > until || !(await mayStillGo(app, store, message, now))) return null;
  const report = await channel.send(app, store, { id, kind, address: String(address), body, until });
  return report.fault ? null : report;
}

async function askAfter(app: App, store: Store, message: Message): Promise<void> {
  const { id } = message;
  const channel = channelNamed(message.channel);
  if (message.status === "sending") await recordReport(app, store, channel, id, { sid: null, fault: WORKER_LOST });
  const news =
    channel.isSetUp(store) &&
    (await (channel.isRetrySafe ? tryAgain(app, store, channel, message) : channel.lookUp?.(app, store, message)));
  if (news) await recordReport(app, store, channel, id, news);
  // Each wait is as long as all before it.
  const now = app.clock.now();
  const age = now - message.at.getTime();
  const isOver = channel.lookUp ? age > GIVE_UP_AFTER : Boolean(news) || age > RETRY_FOR;
  await app.db.message.updateMany({
    where: { id, status: { in: ["unknown", "accepted", "sent"] } },
    data: { dueAt: isOver ? null : new Date(now + Math.max(age, MINUTE)) },
  });
}

/** Asks the providers for replies, and for the fate of texts that is still open. Returns whether there may be more. */
export async function reconcile(app: App, storeId: string): Promise<boolean> {
  const store = await getStore(app, storeId);
  const hasWayOut = setUpChannels(store).every((channel) => canOptOut(store, { channel, address: null }));
  // As when the server is started without the public address that it went live with.
  if (store.row.live && store.row.pausedReason === null && !hasWayOut) {
    await app.db.$transaction((tx) => pauseForFault(app, tx, storeId, FINDINGS["no-way-out"]));
  }
  await pollReplies(app, store);
  const open = await app.db.message.findMany({
    where: { storeId, status: { not: "queued" }, dueAt: { lte: new Date(app.clock.now()) } },
    take: TEXTS_A_JOB,
  });
  for (let start = 0; start < open.length; start += AT_ONCE) {
    await Promise.all(open.slice(start, start + AT_ONCE).map((message) => askAfter(app, store, message)));
  }
  return open.length === TEXTS_A_JOB;
}
