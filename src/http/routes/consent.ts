import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { getCustomer } from "../../customers/change-customers.js";
import { type ConsentAct, hasOptedOut, optOut, rejoin } from "../../customers/consent/opt-outs.js";
import { findCustomer } from "../../customers/find-customers.js";
import { mainAddressesOf, namingSchema, readNaming } from "../../customers/identities.js";
import { channelOf } from "../../messaging/channels/index.js";
import type { App } from "../../platform/app.js";
import { found, Refusal } from "../../platform/errors.js";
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
  const actAt = ({ tabletId }: FastifyRequest, phone: string): ConsentAct => ({
    phone,
    at: app.clock.now(),
    source: tabletId ? "counter" : "owner",
    tabletId,
  });

  api.post(
    "/v1/consent/opt-out",
    {
      config,
      schema: {
        ...schema,
        body: namingSchema.extend({ at: timeField }),
        summary: "Stop texting a number, or a member",
      },
    },
    async (request, reply) => {
      const { store, body } = request;
      const naming = readNaming(store, body);
      const member = naming.code === null ? null : await findCustomer(app.db, { ...naming, phone: null });
      const known = member ? mainAddressesOf(await getCustomer(app.db, store, member.id)) : [];
      if (!naming.phone) found(member, "member");
      for (const phone of new Set([naming.phone ?? [], known].flat())) {
        const act = actAt(request, phone);
        await optOut(app, store.id, { ...act, at: believableTime(body.at, store.zone, act.at) });
      }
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
      const act = actAt(request, toE164(request.body.phone, request.store.country));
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
