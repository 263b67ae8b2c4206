import type { App } from "../platform/app.js";
import type { Store } from "../stores/store.js";
import type { Fault, Outgoing } from "./channels/channel.js";
import { channelOf, setUpChannels } from "./channels/index.js";
import { type Claims, claimTexts } from "./claim.js";
import { recordReport } from "./outcome.js";

const TOO_LATE: Fault = { kind: "busy", code: null, reason: "The hours ended before it could be sent." };

/** A job ends after this many batches, so that other stores get their turn. */
const BATCHES_A_JOB = 10;
const PREVIEWS_A_BATCH = 100;
const MOST_IN_FLIGHT = 20;

/** Hands a claimed text to its channel, once, and records the answer. Says "back-off" if the next would fare no better. */
export async function deliver(app: App, store: Store, text: Outgoing): Promise<"go-on" | "back-off"> {
  const channel = channelOf(text.address);
  await channel.prepare();
  const isTooLate = text.until - app.clock.now() < 1000;
  const report = isTooLate ? { sid: null, fault: TOO_LATE } : await channel.send(app, store, text);
  await recordReport(app, store, channel, text.id, report);
  const isSetback = report.sid === null && ["busy", "account", "no-answer"].includes(report.fault?.kind ?? "");
  return isSetback ? "back-off" : "go-on";
}

/** A crash leaves every text in flight unknown, so no more are claimed at once than the sender's rate calls for. */
function batchSize(store: Store): number {
  const rates = setUpChannels(store).map((channel) => channel.rate(store).unitsPerMinute);
  if (!store.row.live || rates.length === 0) return PREVIEWS_A_BATCH;
  return Math.min(MOST_IN_FLIGHT, Math.ceil(Math.min(...rates) / 300));
}

export function textsAJob(store: Store): number {
  return batchSize(store) * BATCHES_A_JOB;
}

/** Claims and delivers a batch at a time. Returns whether sending can go on now. */
export async function sendInBatches<Id>(
  app: App,
  store: Store,
  ids: Id[],
  choose: (claims: Claims, ids: Id[]) => Promise<void>,
): Promise<boolean> {
  const size = batchSize(store);
  for (let start = 0; start < ids.length; start += size) {
    const claims = await claimTexts(app, store.id, async (locked) => {
      if (locked.store.row.live === store.row.live) await choose(locked, ids.slice(start, start + size));
    });
    const results = await Promise.all(claims.outgoing.map((text) => deliver(app, claims.store, text)));
    const setbacks = results.filter((result) => result === "back-off").length;
    if (claims.store.row.pausedReason !== null || claims.isRateSpent || setbacks > results.length / 2) return false;
  }
  return true;
}
