import type { Assessment } from "../forecast/assess.js";
import { seemsShutOn } from "../forecast/silences.js";
import { type Addressee, addresseeOf, whyNoPromotion } from "../messaging/addressee.js";
import { type Span, sendHours } from "../messaging/hours.js";
import type { Reason } from "../messaging/reasons.js";
import { OUTLOOK_DAYS } from "../model/customer-forecast.js";
import { type Day, MS_PER_DAY } from "../model/day.js";
import { HOUR } from "../platform/clock.js";
import { CAMPAIGNS, type Campaign } from "../stores/campaign-settings.js";
import { capDaysFor } from "../stores/terms.js";
import { STOPPED_AFTER_DAYS } from "../visits/coverage.js";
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

/** Time to add another branch's file, or to undo a wrong one, before a new file sets off texts. */
const WAIT_AFTER_FILE = HOUR;

function whyNoCampaign({ store, facts, churn, today, forecast, files }: Assessment, to: Addressee): Reason | null {
  if (churn.state === "left") return "left";
  const isBooked = facts.bookedDay !== null && facts.bookedDay >= Math.max(today, forecast.lastVisit + 1);
  const barred = whyNoPromotion(store, to) ?? (isBooked ? "booked" : null);
  if (barred || churn.state === "churned") return barred ?? "churned";
  return files && today - files.through > STOPPED_AFTER_DAYS ? "files-stopped" : null;
}

export function refuseAll(reason: Reason): Decision {
  return { plan: null, reasons: Object.fromEntries(CAMPAIGNS.map((campaign) => [campaign, reason])) };
}

/**
 * Chooses a customer's next text. It is asked at every visit, and again at the moment of sending, so what goes out
 * has passed every rule as things then stand.
 */
export function planText(customer: Assessment): Decision {
  const to = addresseeOf(customer.store, customer.facts);
  const barred = whyNoCampaign(customer, to);
  if (barred) return refuseAll(barred);

  const { store, facts, forecast, now, today, files } = customer;
  const texts = facts.texts ?? [];
  const capEndsAt = Math.max(
    0,
    ...texts.map(({ at }) => (at === null ? 0 : at + capDaysFor(store, facts) * MS_PER_DAY)),
  );
  const settledAt = files?.lateDays ? files.importedAt + WAIT_AFTER_FILE : 0;
  const notBefore = Math.max(now, capEndsAt, settledAt, ...texts.map(({ retryAt }) => retryAt ?? 0));
  const hours = sendHours(store, to.address);
  const seemsShut = seemsShutOn(store, today);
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
