import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { type ConsentAct, hasOptedOut, optOut, rejoin } from "../../customers/consent/opt-outs.js";
import { channelOf } from "../../messaging/channels/index.js";
import type { App } from "../../platform/app.js";
import { Refusal } from "../../platform/errors.js";
import { phoneField } from "../../platform/fields.js";
import { toE164 } from "../../platform/phone.js";
import type { Store } from "../../stores/store.js";
import { consentTermsSchema } from "../../stores/terms.js";
import { believableTime, timeField } from "../../visits/posted-visit.js";
import { type Api, noContent } from "../api.js";
import { qrCodeOf } from "../qr-code.js";

const config = { access: "tablet" } as const;
const schema = { body: z.strictObject({ phone: phoneField }), response: noContent };

const standingSchema = z.object({
  optedOut: z.boolean(),
  restart: z
    .object({
      keyword: z.string(),
      to: z.string().nullable(),
      qr: z.string().nullable().describe("An image that opens that text"),
    })
    .optional()
    .describe("What the customer must text, since the provider blocks them until they do"),
});

export type ConsentStanding = z.output<typeof standingSchema>;

async function standingOf(app: App, store: Store, phone: string): Promise<ConsentStanding> {
  const optedOut = await hasOptedOut(app.db, store, phone);
  const restart = optedOut && (await channelOf(phone).restartFor?.(app, store, phone));
  if (!restart) return { optedOut };
  return { optedOut, restart: { ...restart, qr: restart.to && qrCodeOf(`SMSTO:${restart.to}:${restart.keyword}`) } };
}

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
      const act = actOf(request, request.body.phone);
      const { restart } = await standingOf(app, request.store, act.phone);
      if (restart) {
        const how = `They must text ${restart.keyword} to ${restart.to ?? "the shop's number"}.`;
        throw new Refusal(
          `This customer stopped the texts from their phone, and only they can lift that. ${how}`,
          "conflict",
          "text-start",
        );
      }
      await rejoin(app, request.store.id, act, request.body.consentTerms);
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
        response: { 200: standingSchema },
      },
    },
    ({ store, body }) => standingOf(app, store, toE164(body.phone, store.country)),
  );
}
