import { z } from "zod";
import { approve, pinKeyOf } from "../../accounts/pins.js";
import { consentWording } from "../../messaging/compose.js";
import type { App } from "../../platform/app.js";
import { line } from "../../platform/fields.js";
import { finishPairing } from "../../stores/pairing.js";
import { settingsSchema } from "../../stores/settings.js";
import type { Api } from "../api.js";
import { APPROVAL_HEADER } from "../headers.js";

const config = { access: "tablet", withoutPin: true } as const;

const counterSchema = z.object({
  storeId: z.uuid(),
  name: z.string(),
  zone: z.string(),
  country: z.string(),
  language: settingsSchema.shape.language,
  card: settingsSchema.shape.card,
  consentWording: z.string(),
  pinKey: z.string().nullable().describe("What to seal a PIN with; null if this caller needs no approval"),
  now: z.int().describe("The server's time, in milliseconds since 1970"),
});

export type CounterView = z.output<typeof counterSchema>;

export function addCounterRoutes(api: Api, app: App): void {
  api.post(
    "/v1/counter/pair",
    {
      config: { access: "public" },
      schema: {
        summary: "Trade a pairing code for a tablet's token",
        body: z.strictObject({ code: line(40) }),
        response: { 201: z.object({ token: z.string() }) },
      },
    },
    async ({ body, ip }, reply) => reply.code(201).send({ token: await finishPairing(app, body.code, ip) }),
  );

  api.get(
    "/v1/counter",
    { config, schema: { summary: "See what a counter shows", response: { 200: counterSchema } } },
    ({ store, needsPin }) => ({
      storeId: store.id,
      name: store.name,
      zone: store.zone,
      country: store.country,
      language: store.settings.language,
      card: store.settings.card,
      consentWording: consentWording(store),
      pinKey: needsPin ? pinKeyOf(store) : null,
      now: app.clock.now(),
    }),
  );

  api.post(
    "/v1/counter/approval",
    {
      config,
      schema: {
        summary: `Trade a staff PIN for an approval, to send in the ${APPROVAL_HEADER} header within a minute`,
        body: z.strictObject({ sealedPin: z.string().max(200) }),
        response: { 200: z.object({ approval: z.string() }) },
      },
    },
    async ({ store, tabletId, body }) => ({ approval: await approve(app, store, tabletId, body.sealedPin) }),
  );
}
