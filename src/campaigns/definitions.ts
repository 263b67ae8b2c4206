import type { Assessment } from "../forecast/assess.js";
import { pastReopeningWeek } from "../forecast/silences.js";
import type { Reason } from "../messaging/reasons.js";
import type { Day } from "../model/day.js";
import { bestTextDay } from "../model/text-day.js";
import type { Campaign } from "../stores/campaign-settings.js";
import { cardOf, stampsToReward } from "../visits/card.js";

export interface PermittedDays {
  /** The first day that the cap leaves free. */
  capEnds: Day;
  /** What happened up to this day triggers nothing. */
  historyThrough: Day;
  has(day: Day): boolean;
}

/** The day for a campaign's text, or why there is none. */
type ChooseDay = (customer: Assessment, permitted: PermittedDays) => Day | Reason;

const GRACE_DAYS = 7;
const LEAST_WAIT_DAYS = 3;
const WIN_BACK_DAYS_BEFORE_CHURN = 21;
const REWARD_WAIT_DAYS = 7;
const LONGEST_ABSENCE_DAYS = 2 * 366;

/**
 * The first permitted day from the trigger on. A text that is more than a week late is no longer worth sending, but
 * the wait for a file does not count: only the file can show that they had still not come when it fell due.
 */
function soonAfter(trigger: Day, { today, files, knownOn }: Assessment, permitted: PermittedDays): Day | Reason {
  if (trigger <= permitted.historyThrough) return "history";
  const due = Math.max(trigger, permitted.capEnds);
  if (files && due > knownOn) return "awaiting-file";
  const last = due + (files?.lateDays ?? 0) + GRACE_DAYS;
  for (let day = Math.max(trigger, today); day <= last; day++) if (permitted.has(day)) return day;
  return today > last ? "moment-passed" : "no-permitted-day";
}

const beforeReturn: ChooseDay = ({ store, forecast, eligible, today }, permitted) => {
  if (!eligible) return "too-unsure";
  const best = bestTextDay(forecast, { today, isAllowed: permitted.has, leadDays: store.settings.leadDays });
  return best?.day ?? "no-likely-day";
};

const onTurningDormant: ChooseDay = (customer, permitted) => {
  if (!customer.eligible) return "too-unsure";
  const { churn, store } = customer;
  if (churn.state !== "dormant") return "not-overdue";
  if (churn.since <= permitted.historyThrough) return "history";
  // After a closure, a Sunday regular may look late before the shop has had a Sunday.
  return soonAfter(pastReopeningWeek(store, churn.since), customer, permitted);
};

const nearChurn: ChooseDay = (customer, permitted) => {
  const { churn, forecast, today, knownOn } = customer;
  if (churn.state !== "dormant") return "not-overdue";
  const ahead = forecast.churn({ from: { day: knownOn + 1, state: "dormant" }, through: today + LONGEST_ABSENCE_DAYS });
  const churnDay = ahead.transitions[0]?.day ?? today + LONGEST_ABSENCE_DAYS;
  return soonAfter(Math.max(churn.since, churnDay - WIN_BACK_DAYS_BEFORE_CHURN), customer, permitted);
};

/** By this day, half of those who ever come back have done so unasked. */
const whenSecondVisitsHappen: ChooseDay = (customer, permitted) => {
  const { facts, forecast, store } = customer;
  if (facts.days.length > 1) return "came-back";
  const wait = Math.max(LEAST_WAIT_DAYS, Math.round(store.forecaster.secondVisitDays.median));
  return soonAfter(forecast.lastVisit + wait, customer, permitted);
};

/**
 * If they are due a reminder, they get this text instead. Otherwise it goes once their usual gap has passed, and no
 * sooner than a week after their visit.
 */
const nearReward: ChooseDay = (customer, permitted) => {
  const { facts, forecast, store } = customer;
  if (stampsToReward(cardOf(store, facts)) > 1) return "no-reward-near";
  const likeliest = beforeReturn(customer, permitted);
  if (typeof likeliest === "number") return likeliest;
  return soonAfter(
    forecast.lastVisit + Math.max(REWARD_WAIT_DAYS, Math.round(forecast.cycle.days)),
    customer,
    permitted,
  );
};

/** Of two texts on one day, the one listed first goes: it has more to say. */
export const DEFINITIONS: [Campaign, ChooseDay][] = [
  ["reward", nearReward],
  ["return", beforeReturn],
  ["second-visit", whenSecondVisitsHappen],
  ["win-back", nearChurn],
  ["overdue", onTurningDormant],
];
