import { planText } from "../../campaigns/planner.js";
import { claimPlan } from "../../campaigns/send-due.js";
import { customerPages } from "../../customers/paging.js";
import { type Assessment, assess } from "../../forecast/assess.js";
import { type CustomerFacts, loadFacts } from "../../forecast/facts.js";
import { type Claims, claimTexts } from "../../messaging/claim.js";
import { MS_PER_DAY } from "../../model/day.js";
import type { App } from "../../platform/app.js";
import { startOfVisitDay } from "../../platform/local-time.js";
import type { Store } from "../../stores/store.js";

const TEXTED_DAYS = 120;
/** Few enough that no tablet waits long for the transaction. */
const CUSTOMERS_A_CLAIM = 50;

type PastTexts = NonNullable<CustomerFacts["texts"]>;

/** The customer as they stood at `time`, when they had made their first `visits` visits and had these texts. */
function asTheyStood(store: Store, facts: CustomerFacts, visits: number, texts: PastTexts, time: number): Assessment {
  const days = facts.days.slice(0, visits);
  const last = days[visits - 1];
  const past: CustomerFacts = {
    ...facts,
    days,
    texts,
    computedOn: last,
    changedSince: null,
    settled: { state: "retained", since: last },
  };
  return assess(store, past, time) as Assessment;
}

/** Asks the planner when the workers would have: after each visit, and when the customer turned overdue. */
function claimPastTexts(claims: Claims, facts: CustomerFacts): void {
  const { store, now } = claims;
  const texts: PastTexts = [];
  const dawn = (day: number): number => startOfVisitDay(day, store.zone);
  for (let visits = 2; visits <= facts.days.length; visits++) {
    const until = visits < facts.days.length ? dawn(facts.days[visits]) : now;
    let time = dawn(facts.days[visits - 1] + 1);
    if (time < now - TEXTED_DAYS * MS_PER_DAY) continue;
    while (time < until) {
      const customer = asTheyStood(store, facts, visits, texts, time);
      const { plan } = planText(customer);
      const { state, nextChangeDay } = customer.churn;
      if (plan && plan.at < until) {
        claimPlan(claims, asTheyStood(store, facts, visits, texts, plan.at), plan);
        texts.push({ campaign: plan.campaign, at: plan.at, retryAt: null });
      }
      time = state === "retained" && nextChangeDay !== null ? dawn(nextChangeDay) : until;
    }
  }
}

/** Fills the outbox with the previews of the last four months. They change nothing in the simulated visits. */
export async function addPastTexts(app: App, storeId: string): Promise<void> {
  for await (const ids of customerPages(app.db, storeId, CUSTOMERS_A_CLAIM)) {
    await claimTexts(app, storeId, async (claims) => {
      for (const facts of await loadFacts(claims.tx, ids)) if (facts.consent === "given") claimPastTexts(claims, facts);
    });
  }
}
