import { z } from "zod";
import type { App } from "../../platform/app.js";
import { line } from "../../platform/fields.js";
import { approve } from "../../stores/staff/pins.js";
import { finishPairing } from "../../stores/tablets.js";
import { counterSchema, openMovedQueue, viewCounter } from "../../visits/counter.js";
import type { Api } from "../api.js";
import { APPROVAL_HEADER } from "../headers.js";

const config = { access: "tablet", withoutPin: true } as const;

/** As much as the longest address that a browser opens. */
const MOVED_QUEUE_BYTES = 2 * 1024 * 1024;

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
    ({ store, needsPin }) => viewCounter(app, store, needsPin),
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

  api.post(
    "/v1/counter/moved-queue",
    {
      config,
      bodyLimit: MOVED_QUEUE_BYTES,
      schema: {
        summary: "Open the unsent entries that a tablet sealed at the server's old address",
        body: z.strictObject({ sealedQueue: z.string() }),
        response: { 200: z.object({ queue: z.string() }) },
      },
    },
    ({ store, body }) => ({ queue: openMovedQueue(store, body.sealedQueue) }),
  );
}
