import type { Twilio } from "twilio";
import type { MessageInstance } from "twilio/lib/rest/api/v2010/account/message.js";
import type { Message } from "../generated/prisma/client.js";
import type { App } from "../platform/app.js";
import { HOUR, MINUTE } from "../platform/clock.js";
import { getStore, type Store } from "../stores/store.js";
import { twilioClient } from "./channels/twilio/client.js";
import { type Fault, faultOfError } from "./channels/twilio/errors.js";
import { canOptOut } from "./compose.js";
import { FINDINGS } from "./doctor.js";
import { pollReplies } from "./inbox/poll-replies.js";
import { recordFault, recordTwilioStatus } from "./outcome.js";
import { pauseForFault } from "./pause.js";

const TEXTS_A_JOB = 100;
const AT_ONCE = 10;
const GIVE_UP_AFTER = 72 * HOUR;

/** Our clock may not match Twilio's, and the cap keeps the same words from going twice in this time. */
const CLOCK_DRIFT = 24 * HOUR;

const WORKER_LOST: Fault = { kind: "no-answer", code: null, reason: "The worker stopped before Twilio answered." };

/** Not finding a text proves nothing, since Twilio's lists run late. */
async function lookUp(app: App, client: Twilio, message: Message): Promise<MessageInstance | undefined> {
  const { sid, storeId, customerId, phone, body, at } = message;
  if (sid) return client.messages(sid).fetch();
  const recent = await client.messages.list({ to: phone ?? "", limit: 20 });
  const others = await app.db.message.findMany({
    where: { storeId, customerId, sid: { in: recent.map((sent) => sent.sid) } },
  });
  const unclaimed = recent.filter((sent) => !others.some((other) => other.sid === sent.sid));
  return unclaimed.find((sent) => sent.body === body && sent.dateCreated.getTime() >= at.getTime() - CLOCK_DRIFT);
}

async function askAfter(app: App, store: Store, message: Message): Promise<void> {
  const { id } = message;
  if (message.status === "sending") await recordFault(app, store, id, WORKER_LOST, null);
  const news = await lookUp(app, await twilioClient(app, store.twilio), message).catch(faultOfError);
  if (news && "sid" in news) await recordTwilioStatus(app, store, id, news);
  // Each wait is as long as all before it.
  const now = app.clock.now();
  const age = now - message.at.getTime();
  await app.db.message.updateMany({
    where: { id, status: { in: ["unknown", "accepted", "sent"] } },
    data: { dueAt: age > GIVE_UP_AFTER ? null : new Date(now + Math.max(age, MINUTE)) },
  });
}

/** Asks Twilio for replies, and for the fate of texts that is still open. Returns whether there may be more. */
export async function reconcile(app: App, storeId: string): Promise<boolean> {
  const store = await getStore(app, storeId);
  // As when the server is started without the public address that it went live with.
  if (store.row.live && store.row.pausedReason === null && !canOptOut(store, null)) {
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
