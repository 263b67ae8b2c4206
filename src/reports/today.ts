import { z } from "zod";
import { isHeldOut } from "../campaigns/holdout.js";
import { habitSchema, loadLabels, valueCurrencyOf, valueCurrencySchema, whoSchema } from "../customers/label.js";
import { loadAssessments } from "../forecast/assess.js";
import { closureQuestion, closureQuestionSchema } from "../forecast/closure-question.js";
import { seemsShutOn } from "../forecast/silences.js";
import { countUndecided } from "../messaging/inbox/doubtful-replies.js";
import { listPlannedTexts, plannedTextSchema } from "../messaging/outbox.js";
import { CHURN_STATES } from "../model/churn-rule.js";
import { formatDay } from "../model/day.js";
import type { App } from "../platform/app.js";
import type { Db } from "../platform/database/sql.js";
import { date } from "../platform/fields.js";
import { formatInstant } from "../platform/local-time.js";
import type { Store } from "../stores/store.js";
import { cardOf } from "../visits/card.js";
import { dataThrough, dataThroughSchema } from "../visits/coverage.js";
import { atRiskSchema, listAtRisk } from "./at-risk.js";
import { CENSUS, type Census } from "./census.js";
import { getOrMakeSummary } from "./summaries.js";

const MOST_LISTED = 10;

const expectedSchema = whoSchema.extend({ ...habitSchema.shape, chance: z.number(), stamps: z.int() });

export const todaySchema = z.object({
  date,
  asOf: z.string().describe("When the totals were counted; the lists are as of now"),
  dataThrough: dataThroughSchema,
  closureQuestion: closureQuestionSchema,
  undecidedReplies: z
    .object({ count: z.int(), decideBy: z.string() })
    .nullable()
    .describe("The doubtful replies that wait for the owner, and when the first will count as an opt-out"),
  currency: valueCurrencySchema,
  isDemo: z.boolean(),
  isLearning: z.boolean().describe("True while an imported history is being worked through"),
  states: z.record(z.enum(CHURN_STATES), z.int()),
  came: z.int(),
  expected: z.object({
    visitors: z.number().describe("Known customers still to come today"),
    customers: z.array(expectedSchema),
  }),
  slipping: z.object({ count: z.int(), valueAtStake: z.number(), customers: z.array(atRiskSchema) }),
  texts: z.object({ nextSevenDays: z.int(), planned: z.array(plannedTextSchema) }),
});

export type Today = z.output<typeof todaySchema>;

/** The census may be a minute old, and whoever has come since is no longer expected. */
async function listExpected(
  db: Db,
  store: Store,
  census: Census,
  now: number,
): Promise<Today["expected"]["customers"]> {
  const away = await db.forecast.findMany({
    where: { customerId: { in: census.likeliest.map(({ id }) => id) }, lastVisitDay: { lt: store.dayAt(now) } },
    select: { customerId: true },
  });
  const isAway = new Set(away.map(({ customerId }) => customerId));
  const listed = census.likeliest.filter(({ id }) => isAway.has(id)).slice(0, MOST_LISTED);
  const chances = new Map(listed.map(({ id, chance }) => [id, chance]));
  const ids = [...chances.keys()];
  const labels = await loadLabels(db, ids);
  return (await loadAssessments(db, store, ids, now)).map(({ facts: { id, ...balance }, forecast: { reason } }) => ({
    customerId: id,
    label: labels.get(id) ?? "",
    chance: chances.get(id) ?? 0,
    every: reason.every,
    usualWeekday: reason.usualWeekday,
    stamps: cardOf(store, balance).stamps,
  }));
}

export async function viewToday(app: App, store: Store): Promise<Today> {
  const { db } = app;
  const now = app.clock.now();
  const today = store.dayAt(now);
  const census = await getOrMakeSummary(app, store, CENSUS);
  const planned = await listPlannedTexts(db, store, 3 * MOST_LISTED);
  const undecided = await countUndecided(db, store.id);
  const isShut = store.isClosedOn(today) || (seemsShutOn(store, today) && census.cameToday === 0);
  return {
    date: formatDay(today),
    asOf: formatInstant(census.at, store.zone),
    dataThrough: dataThrough(store, now),
    closureQuestion: closureQuestion(store, today),
    undecidedReplies: undecided && { ...undecided, decideBy: formatInstant(undecided.decideBy.getTime(), store.zone) },
    currency: valueCurrencyOf(store),
    isDemo: store.row.sandbox,
    isLearning: census.isLearning,
    states: census.states,
    came: census.cameToday,
    expected: isShut
      ? { visitors: 0, customers: [] }
      : { visitors: census.expectedToday, customers: await listExpected(db, store, census, now) },
    slipping: { ...census.slipping, customers: await listAtRisk(db, store, now) },
    texts: {
      nextSevenDays: census.textsInSevenDays,
      planned: planned.filter(({ customerId }) => !isHeldOut(store, customerId)).slice(0, MOST_LISTED),
    },
  };
}
