import { z } from "zod";
import type { App } from "../../platform/app.js";
import { listDigests } from "../../reports/digest/archive.js";
import { currentDigest } from "../../reports/digest/build.js";
import { mailCurrentDigest } from "../../reports/digest/mail.js";
import { digestSchema } from "../../reports/digest/schema.js";
import { LANGUAGES } from "../../stores/settings.js";
import { type Api, limitField, noContent } from "../api.js";

const config = { access: "owner" } as const;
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
