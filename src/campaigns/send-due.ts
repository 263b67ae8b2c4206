import { randomUUID } from "node:crypto";
import { DateTime } from "luxon";
import { type Assessment, assess } from "../forecast/assess.js";
import { loadFacts } from "../forecast/facts.js";
import { markCustomersStale } from "../forecast/stale-marks.js";
import type { Message, Prisma } from "../generated/prisma/client.js";
import { segmentsUsed } from "../messaging/budget.js";
import { claimText, type Turn } from "../messaging/claim.js";
import type { Day } from "../model/day.js";
import { OUTLOOK_DAYS } from "../model/horizons.js";
import type { Db } from "../platform/database/sql.js";
import { startOfVisitDay } from "../platform/local-time.js";
import type { Campaign } from "../stores/campaign-settings.js";
import { CAMPAIGNS } from "../stores/campaign-settings.js";
import type { Store } from "../stores/store.js";
import { isHeldOut } from "./holdout.js";
import { type Plan, planText } from "./planner.js";
import type { Reason } from "./reasons.js";
import { draftText } from "./wording.js";

/** Stored worths are rounded and up to a week old, so a text must not fall short of its own. */
const SLACK = 0.95;

/** The least that a text must be worth, if the rest of the month's planned texts would outrun the budget. */
export async function budgetBar(db: Db, store: Store, now: number): Promise<number> {
  const { monthlyBudget, holdoutPercent, campaigns } = store.settings;
  if (!store.row.live || monthlyBudget === null) return 0;
  const anyone = { id: 1, phone: null, name: null, stamps: 0 };
  const lengths = CAMPAIGNS.filter((campaign) => campaigns[campaign].on).map(
    (campaign) => draftText(store, campaign, anyone, store.dayAt(now), false).segments,
  );
  const affordable = (monthlyBudget - (await segmentsUsed(db, store, now))) / Math.min(...lengths);
  const plans = Math.ceil(affordable / (1 - holdoutPercent / 100));
  if (!(plans > 0)) return 0;
  const monthEnd = DateTime.fromMillis(now, { zone: store.zone }).endOf("month").toJSDate();
  const [last, beyond] = await db.forecast.findMany({
    where: { storeId: store.id, textDueAt: { lte: monthEnd } },
    orderBy: { textWorth: "desc" },
    skip: plans - 1,
    take: 2,
    select: { textWorth: true },
  });
  return beyond ? (last.textWorth ?? 0) * SLACK : 0;
}

export type Baseline = {
  day: Day;
  expectedVisits: number;
  cycleDays: number;
  visitsBefore: number;
  spendBefore: number;
};

type MessageRow = Prisma.MessageCreateManyInput & Pick<Message, "id" | "body" | "segments">;

interface Outcome {
  message: MessageRow;
  offer?: Prisma.OfferCreateManyInput;
}

export function baselineOf({ forecast, facts, today, spendPerVisit }: Assessment): Baseline {
  const visitsBefore = facts.days.filter((day) => day >= today - OUTLOOK_DAYS).length;
  return {
    day: today,
    expectedVisits: forecast.expectedVisits(today, OUTLOOK_DAYS),
    cycleDays: forecast.cycle.days,
    visitsBefore,
    spendBefore: visitsBefore * spendPerVisit,
  };
}

function rowFor({ store, facts, now }: Assessment, kind: Campaign): Omit<MessageRow, "status"> {
  return {
    id: randomUUID(),
    storeId: store.id,
    customerId: facts.id,
    phone: facts.phone,
    kind,
    marketing: true,
    live: store.row.live,
    at: new Date(now),
    body: "",
    segments: 0,
  };
}

/** The customer is not considered again until tomorrow, so that a text is dropped once a day at most. */
function dropped(customer: Assessment, campaign: Campaign, reason: Reason): Outcome {
  const retryAt = new Date(startOfVisitDay(customer.today + 1, customer.store.zone));
  return { message: { ...rowFor(customer, campaign), status: "dropped", reason, retryAt } };
}

/** The held out meet the same budget and rate as the rest, or the two groups would not be alike. */
function claimPlan(turn: Turn, customer: Assessment, plan: Plan, leastWorth: number): Outcome | null {
  const { store, facts, today } = customer;
  const heldOut = isHeldOut(store, facts.id);
  const { body, segments, offer } = draftText(store, plan.campaign, facts, today, store.row.live && !heldOut);
  if (!turn.allowance.isInBudget(segments)) return dropped(customer, plan.campaign, "over-budget");
  if (plan.worth < leastWorth) return dropped(customer, plan.campaign, "saving-budget");
  turn.isRateSpent = !turn.allowance.isInRate(segments);
  if (turn.isRateSpent) return null;

  const row = rowFor(customer, plan.campaign);
  const { id } = row;
  const fate = heldOut
    ? { status: "held_out" as const }
    : claimText(turn, { id, body, phone: facts.phone ?? "", until: plan.until }, segments);
  return {
    message: { ...row, ...fate, body, segments, baseline: baselineOf(customer) },
    offer: offer ? { ...offer, storeId: store.id, customerId: facts.id, messageId: id } : undefined,
  };
}

/** Plans again for customers whose text fell due, and claims those texts that are still right. */
export async function claimDueTexts(turn: Turn, ids: number[], leastWorth: number): Promise<void> {
  const { tx, store, now } = turn;
  const outcomes: Outcome[] = [];
  const handled: number[] = [];
  for (const facts of await loadFacts(tx, ids)) {
    const customer = assess(store, facts, now);
    if (customer && facts.plannedCampaign) {
      const { plan, reasons } = planText(customer);
      const reason = reasons[facts.plannedCampaign];
      const outcome =
        plan && plan.at <= now
          ? claimPlan(turn, customer, plan, leastWorth)
          : reason && dropped(customer, facts.plannedCampaign, reason);
      if (turn.isRateSpent) break;
      if (outcome) outcomes.push(outcome);
    }
    handled.push(facts.id);
  }
  // Prisma's createMany costs more than all the rest of sending a text.
  const messages = JSON.stringify(outcomes.map(({ message }) => message));
  await tx.$executeRaw`INSERT INTO "Message" SELECT * FROM json_populate_recordset(NULL::"Message", ${messages}::json)`;
  const offers = outcomes.flatMap(({ offer }) => offer ?? []);
  if (offers.length > 0) await tx.offer.createMany({ data: offers });
  // The new revision turns away a recompute that read these customers before their texts were claimed.
  await tx.$executeRaw`
    UPDATE "Forecast" SET "textCampaign" = NULL, "textDueAt" = NULL, "textWorth" = NULL, revision = revision + 1
    WHERE "customerId" = ANY(${handled}::int[])`;
  await markCustomersStale(tx, handled);
}
