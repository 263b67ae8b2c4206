import { DateTime } from "luxon";
import { z } from "zod";
import { holdPresentWriters } from "../customers/consent/holds.js";
import { type Assessment, assess } from "../forecast/assess.js";
import { loadFacts } from "../forecast/facts.js";
import { markCustomersStale, wakeRecompute } from "../forecast/stale-marks.js";
import { addresseeOf, anyoneOn, reachedBy } from "../messaging/addressee.js";
import { unitsUsed } from "../messaging/budget.js";
import type { Channel } from "../messaging/channels/channel.js";
import { setUpChannels } from "../messaging/channels/index.js";
import type { Claims, Considered } from "../messaging/claim.js";
import { Confirmations } from "../messaging/confirmations.js";
import { pollReplies } from "../messaging/inbox/poll-replies.js";
import { claimNotices, queueConfirmations } from "../messaging/notices.js";
import { sendInBatches, textsAJob } from "../messaging/send.js";
import { OUTLOOK_DAYS } from "../model/customer-forecast.js";
import type { App } from "../platform/app.js";
import { type Db, retryingRaces } from "../platform/database/sql.js";
import { startOfVisitDay } from "../platform/local-time.js";
import { CAMPAIGNS, type Campaign } from "../stores/campaign-settings.js";
import { endedRounds } from "../stores/holdout-rounds.js";
import { getStore, type Store } from "../stores/store.js";
import { NO_STAMPS } from "../visits/card.js";
import { isHeldOut } from "./holdout.js";
import { type Plan, planText } from "./planner.js";
import { draftText } from "./wording.js";

/** Stored worths are rounded and up to a week old, so a text must not fall short of its own. */
const SLACK = 0.95;

/** The least that a text must be worth, if the rest of the month's planned texts would outrun the channel's budget. */
async function leastWorthSending(db: Db, store: Store, channel: Channel, now: number): Promise<number> {
  const { holdoutPercent, campaigns } = store.settings;
  const monthlyBudget = channel.monthlyBudget(store);
  if (!store.row.live || monthlyBudget === null) return 0;
  const anyone = { ...anyoneOn(store, channel), name: null, ...NO_STAMPS };
  const lengths = CAMPAIGNS.filter((campaign) => campaigns[campaign].on).map(
    (campaign) => draftText(store, campaign, anyone, store.dayAt(now), false).segments,
  );
  const affordable = (monthlyBudget - (await unitsUsed(db, store, channel, now))) / Math.min(...lengths);
  const plans = Math.ceil(affordable / (1 - holdoutPercent / 100));
  if (!(plans > 0)) return 0;
  const monthEnd = DateTime.fromMillis(now, { zone: store.zone }).endOf("month").toJSDate();
  const [last, beyond] = await db.forecast.findMany({
    where: { storeId: store.id, textDueAt: { lte: monthEnd }, customer: reachedBy(store, channel) },
    orderBy: { textWorth: "desc" },
    skip: plans - 1,
    take: 2,
    select: { textWorth: true },
  });
  return beyond ? (last.textWorth ?? 0) * SLACK : 0;
}

/** How a customer stood before a text, for the report against the holdout. */
export const baselineSchema = z.object({
  day: z.int(),
  expectedVisits: z.number(),
  cycleDays: z.number(),
  visitsBefore: z.number(),
  spendBefore: z.number(),
});

function baselineOf({ forecast, facts, today, spendPerVisit }: Assessment): z.output<typeof baselineSchema> {
  const visitsBefore = facts.days.filter((day) => day >= today - OUTLOOK_DAYS).length;
  return {
    day: today,
    expectedVisits: forecast.expectedVisits(today, OUTLOOK_DAYS),
    cycleDays: forecast.cycle.days,
    visitsBefore,
    spendBefore: visitsBefore * spendPerVisit,
  };
}

/** A customer whose text is dropped is not considered again until tomorrow, so that is once a day at most. */
function promotionFor({ store, facts, now, today }: Assessment, kind: Campaign): Considered {
  return {
    kind,
    isPromotion: true,
    to: addresseeOf(store, facts),
    at: now,
    retryAt: startOfVisitDay(today + 1, store.zone),
  };
}

/** Words the planned text, and claims it unless the budget is better spent on others. */
export function claimPlan(
  claims: Claims,
  customer: Assessment,
  plan: Plan,
  leastWorth?: Map<Channel, number>,
  confirmations?: Confirmations,
): void {
  const { store, facts, today } = customer;
  const heldOut = isHeldOut(store, facts.id);
  const text = {
    ...promotionFor(customer, plan.campaign),
    ...draftText(store, plan.campaign, facts, today, store.row.live && !heldOut),
    until: plan.until,
    isHeldOut: heldOut,
    // A merge moves the text to another customer, who has another lot.
    baseline: { ...baselineOf(customer), round: endedRounds(store).length, drawnFor: facts.id },
  };
  if (plan.worth < (leastWorth?.get(text.to.channel) ?? 0))
    claims.drop(text, claims.whyBarred(text) ?? "saving-budget");
  else if (!confirmations?.standIn(facts, text)) claims.claim(text);
}

/** Plans again for customers whose text fell due, and claims those texts that are still right. */
async function claimDueTexts(claims: Claims, ids: number[], leastWorth: Map<Channel, number>): Promise<void> {
  const { tx, store, now } = claims;
  await holdPresentWriters(tx, store.id);
  const handled: number[] = [];
  const confirmations = await Confirmations.load(claims, ids);
  for (const facts of await loadFacts(tx, ids)) {
    const customer = assess(store, facts, now);
    if (customer && facts.plannedCampaign) {
      const { plan, reasons } = planText(customer);
      const reason = reasons[facts.plannedCampaign];
      if (plan && plan.at <= now) claimPlan(claims, customer, plan, leastWorth, confirmations);
      else if (reason) claims.drop(promotionFor(customer, facts.plannedCampaign), reason);
      if (claims.isRateSpent) break;
    }
    handled.push(facts.id);
  }
  // The new revision turns away a recompute that read these customers before their texts were claimed.
  // They are locked in the order in which it would lock them.
  await tx.$executeRaw`
    UPDATE "Forecast" SET "textCampaign" = NULL, "textDueAt" = NULL, "textWorth" = NULL, revision = revision + 1
    WHERE "customerId" = ANY(ARRAY(
      SELECT "customerId" FROM "Forecast" WHERE "customerId" = ANY(${handled}::int[]) ORDER BY 1 FOR NO KEY UPDATE))`;
  await markCustomersStale(tx, handled);
}

/** Sends some of what is due for a store: notices, then campaigns' texts, the best first. Returns whether to go on. */
export async function sendDue(app: App, storeId: string): Promise<boolean> {
  await retryingRaces(() => queueConfirmations(app.db, storeId));
  const store = await getStore(app, storeId);
  if (store.row.pausedReason !== null) return false;
  if (store.row.live && (await pollReplies(app, store)) === "unread") return false;

  const now = app.clock.now();
  const take = textsAJob(store);
  const due = { lte: new Date(now) };
  const notices = await app.db.message.findMany({
    where: { storeId, status: "queued", dueAt: due },
    take,
    select: { id: true },
  });
  const noticeIds = notices.map(({ id }) => id);
  if (!(await sendInBatches(app, store, noticeIds, claimNotices))) return false;

  const plans = await app.db.forecast.findMany({
    where: { storeId, textDueAt: due },
    orderBy: [{ textWorth: "desc" }, { customerId: "asc" }],
    take,
    select: { customerId: true },
  });
  const customerIds = plans.map(({ customerId }) => customerId);
  const leastWorth = new Map<Channel, number>();
  for (const channel of plans.length > 0 ? setUpChannels(store) : [])
    leastWorth.set(channel, await leastWorthSending(app.db, store, channel, now));
  const canGoOn = await sendInBatches(app, store, customerIds, (claims, ids) => claimDueTexts(claims, ids, leastWorth));
  wakeRecompute(app, customerIds);
  return canGoOn && (notices.length === take || plans.length === take);
}
