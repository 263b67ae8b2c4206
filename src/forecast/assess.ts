import type { CustomerForecast } from "../model/customer-forecast.js";
import type { Day } from "../model/day.js";
import type { Db } from "../platform/database/sql.js";
import type { Store } from "../stores/store.js";
import { advanceChurn, type ChurnStep } from "./churn-states.js";
import type { CustomerFacts } from "./facts.js";
import { loadFacts } from "./facts.js";

/** A customer as they stand at one moment. */
export interface Assessment {
  store: Store;
  facts: CustomerFacts;
  now: number;
  today: Day;
  /** The first day on which the next visit can fall. */
  forecastFrom: Day;
  forecast: CustomerForecast;
  eligible: boolean;
  churn: ChurnStep;
  /** What one visit day brings in; 1 in a store that has no amounts, so that values count visits. */
  spendPerVisit: number;
}

/** Null for a customer with no visit that counts. */
export function assess(store: Store, facts: CustomerFacts, now: number): Assessment | null {
  if (facts.days.length === 0) return null;
  const forecast = store.forecaster.customer(facts.days);
  const today = Math.max(store.dayAt(now), forecast.lastVisit);
  return {
    store,
    facts,
    now,
    today,
    forecastFrom: Math.max(today, forecast.lastVisit + 1),
    forecast,
    eligible: forecast.isEligible(store.settings.cutoffDays ?? undefined),
    churn: advanceChurn(facts, forecast, today),
    spendPerVisit: facts.pricedDays > 0 ? facts.spend / facts.pricedDays : (store.typicalSpend ?? 1),
  };
}

/** These customers as they stand now, in the order given, but for any that have no visit or are gone. */
export async function loadAssessments(db: Db, store: Store, ids: number[], now: number): Promise<Assessment[]> {
  const facts = new Map((await loadFacts(db, ids)).map((customer) => [customer.id, customer]));
  return ids.flatMap((id) => {
    const customer = facts.get(id);
    return (customer && assess(store, customer, now)) ?? [];
  });
}
