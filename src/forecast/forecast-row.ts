import { planText } from "../campaigns/planner.js";
import type { Assessment } from "../customers/assess.js";
import type { Forecast } from "../generated/prisma/client.js";
import type { ChurnTransition } from "../model/churn-rule.js";
import type { Day } from "../model/day.js";
import { FORECAST_DAYS, OUTLOOK_DAYS } from "../model/horizons.js";
import { timestamp } from "../platform/database/sql.js";
import { startOfVisitDay } from "../platform/local-time.js";

/** A Forecast as it travels to the database, with the transitions that go with it. */
export interface ForecastRow extends Omit<Forecast, "reviewAt" | "textDueAt" | "nextVisitByDay"> {
  reviewAt: string | null;
  textDueAt: string | null;
  /** The chances in `PARTS`, as an array literal: PostgreSQL reads whole numbers four times as fast as decimals. */
  nextVisitByDay: string;
  replacesFrom: Day;
  transitions: ChurnTransition[];
}

/** Figures are kept to one in this many. Short ones are quicker to pass on, and the smallest would underflow a real. */
export const PARTS = 100_000;

const inParts = (value: number): number => Math.round(value * PARTS);
const rounded = (value: number): number => inParts(value) / PARTS;

export function valueAtStake({ forecast, spendPerVisit }: Assessment, active: number): number {
  return (active * spendPerVisit * OUTLOOK_DAYS) / Math.max(1, forecast.cycle.days);
}

export function forecastRow(assessment: Assessment): ForecastRow {
  const { store, facts, today, forecastFrom, forecast, churn } = assessment;
  const { cycle, window, lastVisit } = forecast;
  const active = forecast.active(forecastFrom);
  const { plan } = planText(assessment);
  return {
    customerId: facts.id,
    storeId: store.id,
    revision: (facts.forecastRevision ?? 0) + 1,
    computedOn: today,
    visitDays: facts.days.length,
    firstVisitDay: facts.days[0],
    lastVisitDay: lastVisit,
    spend: facts.spend,
    cycleDays: rounded(cycle.days),
    cycleLow: rounded(cycle.low),
    cycleHigh: rounded(cycle.high),
    eligible: assessment.eligible,
    windowFrom: lastVisit + window.low,
    windowTo: lastVisit + window.high,
    active: rounded(active),
    expectedVisits: rounded(forecast.expectedVisits(forecastFrom, OUTLOOK_DAYS)),
    valueAtStake: rounded(valueAtStake(assessment, active)),
    forecastFrom,
    nextVisitByDay: `{${forecast.nextVisitByDay(forecastFrom, FORECAST_DAYS).map(inParts).join()}}`,
    state: churn.state,
    stateSince: churn.since,
    reviewAt: churn.nextChangeDay === null ? null : timestamp(startOfVisitDay(churn.nextChangeDay, store.zone)),
    textCampaign: plan?.campaign ?? null,
    textDueAt: plan ? timestamp(plan.at) : null,
    textWorth: plan ? rounded(plan.worth) : null,
    replacesFrom: churn.replacesFrom,
    transitions: churn.transitions,
  };
}
