import { z } from "zod";
import { readSummary } from "../../customers/summary.js";
import { CHURN_RULES, matrixReport } from "../../model/chain/index.js";
import type { App } from "../../platform/app.js";
import { RESULTS } from "../../reports/results.js";
import { storeChain } from "../../reports/store-chain.js";
import { todaySchema, viewToday } from "../../reports/today.js";
import { viewTradeOff } from "../../reports/trade-off.js";
import type { Api } from "../api.js";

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
    "/v1/trade-off",
    { config, schema: { summary: "What each cutoff would have reached and hit in the store's past" } },
    ({ store }) => viewTradeOff(app, store),
  );

  api.get("/v1/results", { config, schema: { summary: "Whether the texts pay, against the holdout" } }, ({ store }) =>
    readSummary(app, store, RESULTS),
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
