import type { Assessment } from "../forecast/assess.js";
import { whyUntextable } from "../messaging/claim.js";
import { type Span, sendHours } from "../messaging/hours.js";
import type { Reason } from "../messaging/reasons.js";
import { OUTLOOK_DAYS } from "../model/customer-forecast.js";
import { type Day, MS_PER_DAY } from "../model/day.js";
import { CAMPAIGNS, type Campaign } from "../stores/campaign-settings.js";
import { capDaysFor } from "../stores/terms.js";
import { DEFINITIONS, type PermittedDays } from "./definitions.js";

export interface Plan {
  campaign: Campaign;
  at: number;
  /** When the hours close on it. */
  until: number;
  /** The customer's expected spend in the 90 days after the text. A short budget goes to the highest. */
  worth: number;
}

export interface Decision {
  plan: Plan | null;
  /** For each campaign but the planned one. */
  reasons: Partial<Record<Campaign, Reason>>;
}

/** After this many empty days in a row the shop is taken to be shut still, though nobody said so. */
const SHUT_DAYS_IN_A_ROW = 5;

function whyNoCampaign({ store, facts, churn, today, forecast }: Assessment): Reason | null {
  if (churn.state === "left") return "left";
  const isBooked = facts.bookedDay !== null && facts.bookedDay >= Math.max(today, forecast.lastVisit + 1);
  return whyUntextable(store, facts) ?? (isBooked ? "booked" : null) ?? (churn.state === "churned" ? "churned" : null);
}

export function refuseAll(reason: Reason): Decision {
  return { plan: null, reasons: Object.fromEntries(CAMPAIGNS.map((campaign) => [campaign, reason])) };
}

/**
 * Chooses a customer's next text. It is asked at every visit, and again at the moment of sending, so what goes out
 * has passed every rule as things then stand.
 */
export function planText(customer: Assessment): Decision {
  const barred = whyNoCampaign(customer);
  if (barred) return refuseAll(barred);

  const { store, facts, forecast, now, today } = customer;
  const texts = facts.texts ?? [];
  const capEndsAt = Math.max(
    0,
    ...texts.map(({ at }) => (at === null ? 0 : at + capDaysFor(store, facts) * MS_PER_DAY)),
  );
  const notBefore = Math.max(now, capEndsAt, ...texts.map(({ retryAt }) => retryAt ?? 0));
  const hours = sendHours(store, facts.phone);
  const seemsShut = store.row.shutDays.at(-SHUT_DAYS_IN_A_ROW) === today - SHUT_DAYS_IN_A_ROW;
  const openingOn = (day: Day): Span | null =>
    store.isClosedOn(day) || (seemsShut && day === today) ? null : hours.openingOn(day, notBefore);
  const permittedFor = (campaign: Campaign): PermittedDays => ({
    capEnds: capEndsAt && store.dayAt(capEndsAt),
    // A text that was planned before an import was not triggered by it.
    historyThrough: campaign === facts.plannedCampaign ? -Infinity : (store.row.historyThrough ?? -Infinity),
    has: (day) => openingOn(day) !== null,
  });
  const wasSent = (campaign: Campaign): boolean =>
    texts.some((text) => text.campaign === campaign && text.at !== null && store.dayAt(text.at) > forecast.lastVisit);

  const reasons: Decision["reasons"] = {};
  let first: { campaign: Campaign; day: Day } | null = null;
  for (const [campaign, chooseDay] of DEFINITIONS) {
    let day: Day | Reason = "campaign-off";
    if (store.settings.campaigns[campaign].on)
      day = wasSent(campaign) ? "already-texted" : chooseDay(customer, permittedFor(campaign));
    reasons[campaign] = typeof day === "number" ? "another-first" : day;
    if (typeof day === "number" && day < (first?.day ?? Infinity)) first = { campaign, day };
  }
  const opening = first && openingOn(first.day);
  if (!first || !opening) return { plan: null, reasons };

  reasons[first.campaign] = undefined;
  const worth = forecast.expectedVisits(first.day, OUTLOOK_DAYS) * customer.spendPerVisit;
  return { plan: { campaign: first.campaign, at: opening.from, until: opening.until, worth }, reasons };
}
