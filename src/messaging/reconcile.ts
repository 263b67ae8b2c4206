import type { Message } from "../generated/prisma/client.js";
import type { App } from "../platform/app.js";
import { HOUR, MINUTE } from "../platform/clock.js";
import { getStore, type Store } from "../stores/store.js";
import type { Fault } from "./channels/channel.js";
import { channelNamed, setUpChannels } from "./channels/index.js";
import { canOptOut } from "./compose.js";
import { FINDINGS } from "./doctor.js";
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

async function askAfter(app: App, store: Store, message: Message): Promise<void> {
  const { id } = message;
  const channel = channelNamed(message.channel);
  if (message.status === "sending") await recordReport(app, store, channel, id, { sid: null, fault: WORKER_LOST });
  const news = channel.isSetUp(store) && (await channel.lookUp?.(app, store, message));
  if (news) await recordReport(app, store, channel, id, news);
  // Each wait is as long as all before it.
  const now = app.clock.now();
  const age = now - message.at.getTime();
  await app.db.message.updateMany({
    where: { id, status: { in: ["unknown", "accepted", "sent"] } },
    data: { dueAt: age > GIVE_UP_AFTER ? null : new Date(now + Math.max(age, MINUTE)) },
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
