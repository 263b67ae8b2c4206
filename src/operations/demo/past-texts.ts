import { isHeldOut } from "../../campaigns/holdout.js";
import { planText } from "../../campaigns/planner.js";
import { baselineOf } from "../../campaigns/send-due.js";
import { draftText } from "../../campaigns/wording.js";
import { customerPages } from "../../customers/paging.js";
import { type Assessment, assess } from "../../forecast/assess.js";
import { type CustomerFacts, loadFacts } from "../../forecast/facts.js";
import type { Prisma } from "../../generated/prisma/client.js";
import { MS_PER_DAY } from "../../model/day.js";
import type { Db } from "../../platform/database/sql.js";
import { startOfVisitDay } from "../../platform/local-time.js";
import type { Store } from "../../stores/store.js";

type Text = Prisma.MessageCreateManyInput & { at: Date };

const TEXTED_DAYS = 120;

/** The customer as they stood at `time`, when they had made their first `visits` visits and had these texts. */
function asTheyStood(store: Store, facts: CustomerFacts, visits: number, texts: Text[], time: number): Assessment {
  const days = facts.days.slice(0, visits);
  const past: CustomerFacts = {
    ...facts,
    days,
    computedOn: days[visits - 1],
    changedSince: null,
    settled: { state: "retained", since: days[visits - 1] },
    texts: texts.map(({ kind, at }) => ({ campaign: kind, at: at.getTime(), retryAt: null })) as CustomerFacts["texts"],
  };
  return assess(store, past, time) as Assessment;
}

/** Asks the planner when the workers would have: after each visit, and when the customer turned overdue. */
function textsOf(store: Store, facts: CustomerFacts, now: number): Text[] {
  const texts: Text[] = [];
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
        const { body, segments } = draftText(store, plan.campaign, facts, store.dayAt(plan.at), false);
        const status = isHeldOut(store, facts.id) ? "held_out" : "preview";
        const baseline = baselineOf(asTheyStood(store, facts, visits, texts, plan.at));
        const to = { storeId: store.id, customerId: facts.id, phone: facts.phone };
        texts.push({
          ...to,
          kind: plan.campaign,
          marketing: true,
          status,
          body,
          segments,
          baseline,
          at: new Date(plan.at),
        });
      }
      time = state === "retained" && nextChangeDay !== null ? dawn(nextChangeDay) : until;
    }
  }
  return texts;
}

/** Fills the outbox with the previews of the last four months. They change nothing in the simulated visits. */
export async function addPastTexts(db: Db, store: Store, now: number): Promise<void> {
  for await (const ids of customerPages(db, store.id)) {
    const consenting = (await loadFacts(db, ids)).filter(({ consent }) => consent === "given");
    await db.message.createMany({ data: consenting.flatMap((facts) => textsOf(store, facts, now)) });
  }
}
