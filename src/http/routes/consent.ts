import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { type ConsentAct, hasOptedOut, optOut, rejoin } from "../../customers/consent/opt-outs.js";
import type { App } from "../../platform/app.js";
import { phoneField } from "../../platform/fields.js";
import { toE164 } from "../../platform/phone.js";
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
    { config, schema: { ...schema, summary: "Stop texting a number" } },
    async (request, reply) => {
      await optOut(app, [request.store.id], actOf(request, request.body.phone));
      return reply.code(204).send(null);
    },
  );

  api.post(
    "/v1/consent/rejoin",
    { config, schema: { ...schema, summary: "Record that a customer asks for texts, lifting any opt-out" } },
    async (request, reply) => {
      await rejoin(app, request.store, actOf(request, request.body.phone));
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
