import type { CustomerForecast } from "../model/customer-forecast.js";
import type { Day } from "../model/day.js";
import type { Db } from "../platform/database/sql.js";
import type { Store } from "../stores/store.js";
import { type AwaitedFiles, awaitedFiles, judgedOn } from "../visits/coverage.js";
import { advanceChurn, type ChurnStep } from "./churn-states.js";
import { type CustomerFacts, loadFacts } from "./facts.js";
import { seemsShutOn } from "./silences.js";

/** A customer as they stand at one moment. */
export interface Assessment {
  store: Store;
  facts: CustomerFacts;
  now: number;
  today: Day;
  /** Set if their next visit would be learnt of only from a file. */
  files: AwaitedFiles | null;
  /** The day as of which their absence is judged: today, unless they wait for a file. */
  knownOn: Day;
  /** The first day on which the next visit can fall. */
  forecastFrom: Day;
  forecast: CustomerForecast;
  eligible: boolean;
  churn: ChurnStep;
  /** What one visit day brings in; 1 in a store that has no amounts, so that values count visits. */
  spendPerVisit: number;
}

function filesAwaitedBy(store: Store, facts: CustomerFacts, lastVisit: Day): AwaitedFiles | null {
  const files = awaitedFiles(store);
  if (!files) return null;
  const isSeenLive = files.isOnlySource ? lastVisit > files.through : facts.hasPosted;
  return isSeenLive ? null : files;
}

/** Null for a customer with no visit that counts. */
export function assess(store: Store, facts: CustomerFacts, now: number): Assessment | null {
  if (facts.days.length === 0) return null;
  const forecast = store.forecaster.customer(facts.days);
  const today = Math.max(store.dayAt(now), forecast.lastVisit);
  const files = filesAwaitedBy(store, facts, forecast.lastVisit);
  const knownOn = files ? Math.max(judgedOn(store, today), forecast.lastVisit) : today;
  // A shop that seems shut is not taken to open today, unless they have just been in.
  const isShut = seemsShutOn(store, today) && forecast.lastVisit < today;
  const churn = advanceChurn(facts, forecast, today, isShut ? Math.min(knownOn, today - 1) : knownOn);
  return {
    store,
    facts,
    now,
    today,
    files,
    knownOn,
    forecastFrom: Math.max(knownOn, forecast.lastVisit + 1),
    forecast,
    eligible: forecast.isEligible(store.settings.cutoffDays ?? undefined),
    // Until the next file, time alone changes nothing.
    churn: files ? { ...churn, nextChangeDay: null } : churn,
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
