import { markCustomersStale } from "../forecast/stale-marks.js";
import type { Message, Prisma } from "../generated/prisma/client.js";
import { MS_PER_DAY } from "../model/day.js";
import type { App } from "../platform/app.js";
import { HOUR } from "../platform/clock.js";
import type { Db } from "../platform/database/sql.js";
import type { Store } from "../stores/store.js";
import { MOST_FAILED_TEXTS } from "./addressee.js";
import { type Channel, describeFault, type Fault, type FaultKind } from "./channels/channel.js";
import { PAUSED_BY_OWNER, pauseForFault } from "./pause.js";

// Providers change their codes, so a fault of the sender may look like one text's. Failures in a row give it away.

const RUN_LENGTH = 5;

/** Lest a few numbers that really cannot be texted pause the store again and again. */
const MOST_PARDONS_A_WEEK = 2;

/** How far a fault counts against the number. */
export function strikesFor(kind: FaultKind): number {
  return kind === "bad-number" ? MOST_FAILED_TEXTS : Number(kind === "not-reached");
}

function toCustomers({ storeId, channel }: Message): Prisma.MessageWhereInput {
  return { storeId, channel, customerId: { not: null } };
}

/**
 * The failed texts that were claimed next to this one. News comes in any order, so they may lie on either side.
 * A text that is unsent or unknown neither counts nor breaks the run.
 */
async function runAround(tx: Db, message: Message): Promise<Pick<Message, "at">[]> {
  const { id, at } = message;
  const run = [{ at }];
  for (const [order, beyond] of [
    ["desc", "lt"],
    ["asc", "gt"],
  ] as const) {
    const neighbours = await tx.message.findMany({
      where: {
        ...toCustomers(message),
        status: { in: ["failed", "sending", "accepted", "sent", "delivered"] },
        at: { [`${beyond}e`]: at },
        OR: [{ at: { not: at } }, { id: { [beyond]: id } }],
      },
      orderBy: [{ at: order }, { id: order }],
      take: RUN_LENGTH - 1,
      select: { at: true, status: true },
    });
    const end = neighbours.findIndex(({ status }) => status !== "failed");
    run.push(...(end < 0 ? neighbours : neighbours.slice(0, end)));
  }
  return run;
}

/** Takes back what a failure held against its customer, who is then planned for again. Returns them if it did. */
async function pardon(tx: Db, channel: Channel, message: Message, now: number): Promise<number[]> {
  const { id, customerId, address: phone, errorCode } = message;
  const kind = errorCode === null ? "this-text" : channel.kindOfCode(errorCode);
  if (customerId === null || kind === "opted-out") return [];
  const earlier = { customerId, errorCode, status: "unsent", at: { gt: new Date(now - 7 * MS_PER_DAY) } } as const;
  if ((await tx.message.count({ where: earlier })) >= MOST_PARDONS_A_WEEK) return [];
  await tx.message.update({ where: { id }, data: { status: "unsent" }, select: { id: true } });
  const strikes = strikesFor(kind);
  await tx.customer.updateMany({
    where: { id: customerId, phone, failedTexts: { gte: strikes } },
    data: { failedTexts: { decrement: strikes } },
  });
  return [customerId];
}

/**
 * Pauses the store if this failed text completes a run, and gives those who failed around then another chance. So it
 * does for a failure that is reported during such a pause. The store must be locked. Returns the customers touched.
 */
export async function watchForRun(
  app: App,
  tx: Db,
  store: Store,
  channel: Channel,
  message: Message,
  fault: Fault,
): Promise<number[]> {
  if (message.customerId === null) return [];
  let failed = [message];
  if ([null, PAUSED_BY_OWNER].includes(store.row.pausedReason)) {
    const run = await runAround(tx, message);
    if (run.length < RUN_LENGTH) return [];
    await pauseForFault(app, tx, store.id, `${RUN_LENGTH} texts in a row failed. ${describeFault(channel, fault)}`);
    // A text whose news is late may have split these from the run.
    const since = new Date(Math.min(...run.map(({ at }) => at.getTime())) - HOUR);
    failed = await tx.message.findMany({ where: { ...toCustomers(message), status: "failed", at: { gte: since } } });
  }
  const pardoned: number[] = [];
  for (const text of failed) pardoned.push(...(await pardon(tx, channel, text, app.clock.now())));
  await markCustomersStale(tx, pardoned);
  return pardoned;
}
