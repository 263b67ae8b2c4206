import { z } from "zod";
import { valueCurrencySchema, whoSchema } from "../../customers/label.js";
import { closureQuestionSchema } from "../../forecast/closure-question.js";
import { MailStatus } from "../../generated/prisma/enums.js";
import { CHURN_STATES } from "../../model/churn-rule.js";
import { date } from "../../platform/fields.js";
import { LANGUAGES } from "../../stores/settings.js";
import { dataThroughSchema } from "../../visits/coverage.js";
import { atRiskSchema } from "../at-risk.js";

const state = z.enum(CHURN_STATES);
const counts = z.record(state, z.int());
const estimate = z.object({ value: z.number(), low: z.number(), high: z.number() });

export const weekSchema = z.object({
  from: date,
  to: date,
  visits: z.int().describe("Visit days"),
  visitsBefore: z.int().describe("In the week before"),
  states: counts.describe("At the week's end"),
  statesBefore: counts,
  changes: z.array(z.object({ from: state.nullable(), to: state, count: z.int() })),
  forecasts: z
    .object({
      expected: z.number().describe("How many of the customers known at the week's start were expected in it"),
      came: z.int(),
      likely: z.int().describe("Those given an even chance or better"),
      likelyCame: z.int(),
    })
    .nullable(),
  texts: z.object({
    sent: z.int(),
    failed: z.int(),
    previews: z.int(),
    heldOut: z.int(),
    segments: z.int().describe("A message in a chat app counts as one"),
    cost: z.number().nullable(),
    optOuts: z.int(),
  }),
  quietTablets: z.array(z.object({ name: z.string(), lastVisit: date })),
});

const figuresSchema = weekSchema.extend({
  dataThrough: dataThroughSchema.unwrap().optional().describe("As on Today, but absent where that is null"),
  closureQuestion: closureQuestionSchema.unwrap().optional().describe("Likewise"),
  store: z.string(),
  isDemo: z.boolean(),
  currency: valueCurrencySchema,
  costCurrency: z.string(),
  slipping: z.object({ count: z.int(), valueAtStake: z.number() }),
  atRisk: z.array(atRiskSchema),
  projection: z
    .object({ baseMonth: z.string(), base: z.number(), month: z.string(), active: estimate })
    .nullable()
    .describe("Active customers at the end of the last whole month, and some months on if people keep joining"),
  results: z.object({
    visitsVerdict: z.enum(["too-early", "no-holdout", "more", "fewer"]),
    profitVerdict: z.enum(["too-early", "no-holdout", "no-prices", "pays", "loses"]),
    extraVisits: estimate.nullable(),
    profit: estimate.nullable(),
  }),
});

const sectionSchema = z.object({
  title: z.string(),
  lines: z.array(z.string()),
  customers: z.array(whoSchema.extend({ value: z.string(), reason: z.string(), action: z.string() })).optional(),
  table: z.object({ head: z.array(z.string()), rows: z.array(z.array(z.string())) }).optional(),
});

const viewSchema = z.object({
  language: z.enum(LANGUAGES),
  title: z.string(),
  period: z.string(),
  headline: z.string(),
  sections: z.array(sectionSchema),
});

export const digestSchema = figuresSchema.extend({
  view: viewSchema.describe("The figures in words"),
  mail: z.enum(MailStatus).optional().describe("What became of a stored digest's email"),
});

export type Week = z.output<typeof weekSchema>;
export type DigestFigures = z.output<typeof figuresSchema>;
export type DigestSection = z.output<typeof sectionSchema>;
export type DigestView = z.output<typeof viewSchema>;
export type Digest = z.output<typeof digestSchema>;
