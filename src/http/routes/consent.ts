import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { type ConsentAct, hasOptedOut, optOut, rejoin } from "../../customers/consent/opt-outs.js";
import type { App } from "../../platform/app.js";
import { phoneField } from "../../platform/fields.js";
import { toE164 } from "../../platform/phone.js";
import { consentTermsSchema } from "../../stores/terms.js";
import { believableTime, timeField } from "../../visits/posted-visit.js";
import { type Api, noContent } from "../api.js";

const config = { access: "tablet" } as const;
const schema = { body: z.strictObject({ phone: phoneField }), response: noContent };

export function addConsentRoutes(api: Api, app: App): void {
  const actOf = ({ store, tabletId }: FastifyRequest, phone: string): ConsentAct => ({
    phone: toE164(phone, store.country),
    at: app.clock.now(),
    source: tabletId ? "counter" : "owner",
    tabletId,
  });

  api.post(
    "/v1/consent/opt-out",
    { config, schema: { ...schema, body: schema.body.extend({ at: timeField }), summary: "Stop texting a number" } },
    async (request, reply) => {
      const { store, body } = request;
      const act = actOf(request, body.phone);
      await optOut(app, store.id, { ...act, at: believableTime(body.at, store.zone, act.at) });
      return reply.code(204).send(null);
    },
  );

  api.post(
    "/v1/consent/rejoin",
    {
      config,
      schema: {
        ...schema,
        body: schema.body.extend({ consentTerms: consentTermsSchema.optional() }),
        summary: "Record that a customer asks for texts, lifting any opt-out",
      },
    },
    async (request, reply) => {
      await rejoin(app, request.store.id, actOf(request, request.body.phone), request.body.consentTerms);
      return reply.code(204).send(null);
    },
  );

  api.post(
    "/v1/consent/lookup",
    {
      config,
      schema: {
        ...schema,
        summary: "See whether a number has opted out",
        response: { 200: z.object({ optedOut: z.boolean() }) },
      },
    },
    async ({ store, body }) => ({ optedOut: await hasOptedOut(app.db, store, toE164(body.phone, store.country)) }),
  );
}
