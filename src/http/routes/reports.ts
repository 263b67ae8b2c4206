import { z } from "zod";
import { answerClosure, closureAnswerSchema } from "../../forecast/closure-question.js";
import { matrixReport } from "../../model/chain/analyse.js";
import { CHURN_RULES } from "../../model/churn-rule.js";
import type { App } from "../../platform/app.js";
import { listDigests } from "../../reports/digest/archive.js";
import { currentDigest } from "../../reports/digest/build.js";
import { mailCurrentDigest } from "../../reports/digest/mail.js";
import { digestSchema } from "../../reports/digest/schema.js";
import { exportStore } from "../../reports/exports/export.js";
import { EXPORT_KINDS } from "../../reports/exports/kinds.js";
import { RESULTS } from "../../reports/results.js";
import { storeChain } from "../../reports/store-chain.js";
import { getOrMakeSummary } from "../../reports/summaries.js";
import { todaySchema, viewToday } from "../../reports/today.js";
import { requestTradeOff } from "../../reports/trade-off.js";
import { LANGUAGES } from "../../stores/settings.js";
import { dataThrough, dataThroughSchema } from "../../visits/coverage.js";
import { type Api, limitField, noContent } from "../api.js";
import { formatQuery, sendDownload } from "../download.js";

const config = { access: "owner" } as const;

const chainOptions = z.strictObject({
  months: z.int().min(1).max(120).optional(),
  whatIf: z.strictObject({ from: z.string(), to: z.string(), chance: z.number() }).optional(),
});

export function addReportRoutes(api: Api, app: App): void {
  api.get(
    "/v1/today",
    {
      config: { access: "staff" },
      schema: { summary: "Who is expected, who is slipping, and the next texts", response: { 200: todaySchema } },
    },
    ({ store }) => viewToday(app, store),
  );

  api.get(
    "/v1/coverage",
    {
      config: { access: "staff" },
      schema: {
        summary: "How far the store's visits go",
        response: { 200: z.object({ dataThrough: dataThroughSchema }) },
      },
    },
    ({ store }) => ({ dataThrough: dataThrough(store, app.clock.now()) }),
  );

  api.post(
    "/v1/closures/answer",
    {
      config,
      schema: {
        summary: "Say whether the shop was shut on the days that Today asks about",
        body: closureAnswerSchema,
        response: noContent,
      },
    },
    async ({ store, body }, reply) => {
      await answerClosure(app, store.id, body);
      return reply.code(204).send(null);
    },
  );

  api.get(
    "/v1/trade-off",
    { config, schema: { summary: "What each cutoff would have reached and hit in the store's past" } },
    ({ store }) => requestTradeOff(app, store),
  );

  api.get("/v1/results", { config, schema: { summary: "Whether the texts pay, against the holdout" } }, ({ store }) =>
    getOrMakeSummary(app, store, RESULTS),
  );

  api.post(
    "/v1/churn",
    {
      config,
      schema: {
        summary: "The store's Markov chain and projection",
        body: chainOptions.extend({ rule: z.enum(CHURN_RULES).optional() }),
      },
    },
    ({ store, body }) => storeChain(app, store, body),
  );

  const given = chainOptions.extend({ states: z.array(z.string()), matrix: z.array(z.array(z.number())) });
  api.post(
    "/v1/churn/matrix",
    { config, schema: { summary: "Analyse a given transition matrix", body: given } },
    ({ body }) => {
      const { states, matrix, ...options } = body;
      return matrixReport({ states, matrix }, options);
    },
  );
}

const inLanguage = z.object({ language: z.enum(LANGUAGES).optional().describe("The store's if absent") });

export function addDigestRoutes(api: Api, app: App): void {
  api.get(
    "/v1/digests",
    {
      config,
      schema: {
        summary: "The weekly digests, newest first",
        querystring: inLanguage.extend({ limit: limitField }),
        response: { 200: z.array(digestSchema) },
      },
    },
    ({ store, query }) => listDigests(app.db, store, query),
  );

  api.get(
    "/v1/digests/current",
    {
      config,
      schema: { summary: "A digest of the last seven days", querystring: inLanguage, response: { 200: digestSchema } },
    },
    ({ store, query }) => currentDigest(app, store, query.language),
  );

  api.post(
    "/v1/digests/current/mail",
    { config, schema: { summary: "Email that digest to the owner now", response: noContent } },
    async ({ store }, reply) => {
      await mailCurrentDigest(app, store);
      return reply.code(204).send(null);
    },
  );
}

export function addExportRoutes(api: Api, app: App): void {
  api.get(
    "/v1/exports/:kind",
    {
      config: { access: "owner" },
      schema: {
        summary: "Download the store's customers, visits, consent ledger or messages",
        params: z.object({ kind: z.enum(EXPORT_KINDS) }),
        querystring: formatQuery,
      },
    },
    async ({ store, params: { kind }, query: { format } }, reply) =>
      sendDownload(reply, kind, format, await exportStore(app, store, kind, format)),
  );
}
