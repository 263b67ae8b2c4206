import { z } from "zod";
import { isHeldOut } from "../campaigns/holdout.js";
import { planText } from "../campaigns/planner.js";
import { habitSchema, loadLabels, whoSchema } from "../customers/label.js";
import { type Assessment, loadAssessments } from "../forecast/assess.js";
import { addresseeOf } from "../messaging/addressee.js";
import type { Reason } from "../messaging/reasons.js";
import { type Day, formatDay } from "../model/day.js";
import type { Db } from "../platform/database/sql.js";
import { date } from "../platform/fields.js";
import type { Store } from "../stores/store.js";

const ACTIONS = [
  "text-planned",
  "texted",
  "booked",
  "go-live",
  "resume-texts",
  "switch-on-win-back",
  "ask-consent",
  "add-phone",
  "check-number",
  "opted-out",
  "held-out",
  "import-file",
  "welcome-back",
] as const;

export type Action = (typeof ACTIONS)[number];

export const atRiskSchema = whoSchema.extend({
  ...habitSchema.shape,
  valueAtStake: z.number().describe("90 days at their own rhythm, times the chance that they have not left"),
  daysAway: z.int(),
  visitDays: z.int(),
  action: z.enum(ACTIONS),
  actionDate: date.nullable().describe("Of the text or the booking"),
});

export type AtRisk = z.output<typeof atRiskSchema>;

const MOST_LISTED = 10;

const ACTION_BY_BAR: Partial<Record<Reason, Action>> = {
  "no-consent": "ask-consent",
  "opted-out": "opted-out",
  unreachable: "check-number",
};

/** No action asks the owner to contact someone who has not agreed to it. */
function chooseAction(customer: Assessment): [Action, Day?] {
  const { store, facts, forecast, today } = customer;
  const { plan, reasons } = planText(customer);
  if (reasons.return === "booked") return ["booked", facts.bookedDay ?? undefined];
  if (!addresseeOf(store, facts).address) return ["add-phone"];
  const barred = reasons.return && ACTION_BY_BAR[reasons.return];
  if (barred) return [barred];
  if (isHeldOut(store, facts.id)) return ["held-out"];

  const lastText = Math.max(...(facts.texts ?? []).map(({ at }) => (at === null ? -Infinity : store.dayAt(at))));
  const wasTexted = lastText > forecast.lastVisit;
  if ((plan || wasTexted) && !store.row.live && !store.row.sandbox) return ["go-live"];
  if (plan) return store.row.pausedReason === null ? ["text-planned", store.dayAt(plan.at)] : ["resume-texts"];
  if (wasTexted && today - lastText <= store.settings.capDays) return ["texted", lastText];
  if (Object.values(reasons).some((reason) => reason === "awaiting-file" || reason === "files-stopped"))
    return ["import-file"];
  return [reasons["win-back"] === "campaign-off" ? "switch-on-win-back" : "welcome-back"];
}

/** The repeat customers who are overdue, those with the most at stake first. */
export async function listAtRisk(db: Db, store: Store, now: number): Promise<AtRisk[]> {
  const rows = await db.forecast.findMany({
    where: { storeId: store.id, state: "dormant", visitDays: { gt: 1 } },
    orderBy: [{ valueAtStake: "desc" }, { customerId: "desc" }],
    take: MOST_LISTED,
    select: { customerId: true, valueAtStake: true },
  });
  const values = new Map(rows.map(({ customerId, valueAtStake }) => [customerId, valueAtStake]));
  const ids = [...values.keys()];
  const labels = await loadLabels(db, ids);
  const overdue = (await loadAssessments(db, store, ids, now)).filter(({ churn }) => churn.state === "dormant");
  return overdue.map((customer): AtRisk => {
    const { facts, forecast, knownOn } = customer;
    const { every, usualWeekday } = forecast.reason;
    const [action, day] = chooseAction(customer);
    return {
      customerId: facts.id,
      label: labels.get(facts.id) ?? "",
      valueAtStake: values.get(facts.id) ?? 0,
      daysAway: knownOn - forecast.lastVisit,
      visitDays: facts.days.length,
      every,
      usualWeekday,
      action,
      actionDate: day === undefined ? null : formatDay(day),
    };
  });
}
