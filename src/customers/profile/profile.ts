import { z } from "zod";
import { isHeldOut } from "../../campaigns/holdout.js";
import { type Decision, planText, refuseAll } from "../../campaigns/planner.js";
import { type Assessment, assess } from "../../forecast/assess.js";
import { consentField, loadFacts } from "../../forecast/facts.js";
import { valueAtStake } from "../../forecast/save-forecasts.js";
import { addresseeOf } from "../../messaging/addressee.js";
import { channelOf } from "../../messaging/channels/index.js";
import { messageSchema, viewMessage } from "../../messaging/outbox.js";
import { REASONS } from "../../messaging/reasons.js";
import { CHURN_STATES } from "../../model/churn-rule.js";
import { FORECAST_DAYS, OUTLOOK_DAYS } from "../../model/customer-forecast.js";
import { type Day, formatDay } from "../../model/day.js";
import { describeReason } from "../../model/reason.js";
import type { App } from "../../platform/app.js";
import { found } from "../../platform/errors.js";
import { date } from "../../platform/fields.js";
import { formatInstant } from "../../platform/local-time.js";
import { CAMPAIGNS } from "../../stores/campaign-settings.js";
import type { Store } from "../../stores/store.js";
import { capDaysFor } from "../../stores/terms.js";
import { cardOf, cardSchema } from "../../visits/card.js";
import { secondIdentities } from "../identities.js";
import { habitSchema, labelOf, valueCurrencyOf, valueCurrencySchema } from "../label.js";
import { gapBinSchema, gapHistogram } from "./gaps.js";
import { eventSchema, loadTimeline } from "./timeline.js";

const LATEST = 200;

const state = z.enum(CHURN_STATES);
const campaign = z.enum(CAMPAIGNS);

const forecastSchema = z.object({
  state,
  visitDays: z.array(date),
  cycle: z.object({ days: z.number(), low: z.number(), high: z.number() }).describe("Median and 95% credible interval"),
  eligible: z.boolean().describe("Whether the uncertainty filter lets timed texts through"),
  active: z.number(),
  reason: z.string(),
  why: habitSchema
    .extend({ cycleDays: z.number(), isFirstVisit: z.boolean(), isPreset: z.boolean() })
    .describe("The reason in parts, to put into any language"),
  gaps: z.array(gapBinSchema),
  valueAtStake: z.number(),
  window: z.object({ from: date, to: date }).describe("Holds the next visit with a chance of 80%, if they come back"),
  from: date,
  nextVisitByDay: z.array(z.number()),
  expectedVisits: z.number().describe("In 90 days"),
  expectedSpend: z.number().nullable(),
});

const textingSchema = z.object({
  heldOut: z.boolean(),
  paused: z.boolean(),
  next: z.object({ campaign, at: z.string() }).nullable(),
  whyNot: z.array(z.object({ campaign, code: z.string(), reason: z.string() })),
});

export const profileSchema = z.object({
  id: z.int(),
  phone: z.string().nullable(),
  code: z.string().nullable(),
  name: z.string().nullable(),
  alsoKnownBy: z
    .array(z.object({ kind: z.enum(["phone", "code", "chat"]), value: z.string(), hasConsent: z.boolean() }))
    .describe("Their other numbers and codes. Texts go only to `phone`"),
  label: z.string(),
  currency: valueCurrencySchema,
  spend: z.number(),
  booking: date.nullable().describe("One that is still ahead"),
  left: date.nullable().describe("When they ended their membership, unless they have come since"),
  card: cardSchema,
  consent: consentField.describe("On the channel that their texts would go by"),
  chat: z.object({ provider: z.string(), address: z.string(), consent: consentField }).nullable(),
  capDays: z.int().describe("The stricter of the store's cap and the one that they agreed to"),
  forecast: forecastSchema.nullable(),
  texting: textingSchema,
  transitions: z.array(z.object({ day: date, from: state.nullable(), to: state })),
  consentLedger: z.array(
    z.object({
      action: z.string(),
      at: z.string(),
      source: z.string(),
      tabletId: z.uuid().nullable(),
      phone: z.string().nullable(),
      wording: z.string().nullable(),
      capDays: z.int().nullable(),
    }),
  ),
  messages: z.array(messageSchema),
  timeline: z.array(eventSchema),
});

export type Profile = z.output<typeof profileSchema>;

function viewForecast(assessment: Assessment): Profile["forecast"] {
  const { store, facts, forecast, forecastFrom, eligible, churn, spendPerVisit } = assessment;
  const active = forecast.active(forecastFrom);
  const { cycle, window, lastVisit } = forecast;
  const expectedVisits = forecast.expectedVisits(forecastFrom, OUTLOOK_DAYS);
  return {
    state: churn.state,
    visitDays: facts.days.map(formatDay),
    cycle,
    eligible,
    active,
    reason: describeReason(forecast.reason),
    why: forecast.reason,
    gaps: gapHistogram(assessment),
    valueAtStake: valueAtStake(assessment, active),
    window: { from: formatDay(lastVisit + window.low), to: formatDay(lastVisit + window.high) },
    from: formatDay(forecastFrom),
    nextVisitByDay: forecast.nextVisitByDay(forecastFrom, FORECAST_DAYS),
    expectedVisits,
    expectedSpend:
      facts.pricedDays > 0 || store.typicalSpend !== null ? Math.round(expectedVisits * spendPerVisit) : null,
  };
}

function viewTexting(store: Store, id: number, { plan, reasons }: Decision): Profile["texting"] {
  return {
    heldOut: isHeldOut(store, id),
    paused: store.row.pausedReason !== null,
    next: plan && { campaign: plan.campaign, at: formatInstant(plan.at, store.zone) },
    whyNot: CAMPAIGNS.flatMap((name) => {
      const code = reasons[name];
      return code ? [{ campaign: name, code, reason: REASONS[code] }] : [];
    }),
  };
}

/** One customer as they stand now, with why they were, will be or will not be texted. Lists run newest first. */
export async function customerProfile(app: App, store: Store, id: number): Promise<Profile> {
  const latest = { orderBy: { id: "desc" }, take: LATEST } as const;
  const customer = found(
    await app.db.customer.findFirst({
      where: { id, storeId: store.id },
      include: {
        transitions: latest,
        consentEvents: { orderBy: [{ at: "desc" }, { id: "desc" }], take: LATEST },
        messages: { orderBy: { at: "desc" }, take: LATEST },
      },
    }),
    "customer",
  );
  const facts = found((await loadFacts(app.db, [id]))[0], "customer");
  const now = app.clock.now();
  const assessment = assess(store, facts, now);
  const lastVisit = facts.days.at(-1) ?? -Infinity;
  const dateFrom = (day: Day | null, earliest: Day): string | null =>
    day !== null && day >= earliest ? formatDay(day) : null;
  return {
    id,
    phone: customer.phone,
    code: customer.code,
    name: customer.name,
    alsoKnownBy: (await secondIdentities(app.db, id)).map(({ kind, value }) => ({
      kind,
      value,
      hasConsent: customer.consentEvents.some(
        ({ action, phone, endedAt }) => action === "granted" && phone === value && !endedAt,
      ),
    })),
    label: labelOf(customer),
    currency: valueCurrencyOf(store),
    spend: facts.spend,
    booking: dateFrom(facts.bookedDay, Math.max(store.dayAt(now), lastVisit + 1)),
    left: dateFrom(facts.leftDay, lastVisit),
    card: cardOf(store, customer),
    consent: addresseeOf(store, facts).consent,
    chat: facts.chat && { ...facts.chat, provider: channelOf(facts.chat.address).provider },
    capDays: capDaysFor(store, facts),
    forecast: assessment && viewForecast(assessment),
    texting: viewTexting(store, id, assessment ? planText(assessment) : refuseAll("no-visits")),
    transitions: customer.transitions.map(({ day, from, to }) => ({ day: formatDay(day), from, to })),
    consentLedger: customer.consentEvents.map((event) => ({
      ...event,
      at: formatInstant(event.at.getTime(), store.zone),
    })),
    messages: customer.messages.map((message) => viewMessage(store, message, customer)),
    timeline: await loadTimeline(app.db, store, id, LATEST),
  };
}
