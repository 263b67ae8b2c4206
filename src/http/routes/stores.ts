import { z } from "zod";
import { mailServerSchema } from "../../messaging/mail.js";
import { createDemoStore, demoSchema } from "../../operations/demo/demo-store.js";
import type { App } from "../../platform/app.js";
import { sealFields } from "../../platform/secrets/sealed-fields.js";
import { storeSummarySchema, storeViewSchema, viewStore } from "../../reports/store-overview.js";
import { createdStoreSchema, createStore, newStoreSchema } from "../../stores/create-store.js";
import { eventPageSchema, listEvents } from "../../stores/events.js";
import { changeStore } from "../../stores/store.js";
import { renewOwnerToken, storeChangeSchema, updateStore } from "../../stores/update-store.js";
import { type Api, limitField } from "../api.js";

const admin = { access: "admin" } as const;
const config = { access: "owner" } as const;
const response = { 200: storeViewSchema };

export function addStoreRoutes(api: Api, app: App): void {
  api.post(
    "/v1/stores",
    {
      config: admin,
      schema: { summary: "Create a store", body: newStoreSchema, response: { 201: createdStoreSchema } },
    },
    async ({ body }, reply) => reply.code(201).send(await createStore(app, body)),
  );

  api.post(
    "/v1/stores/demo",
    {
      config: admin,
      schema: {
        summary: "Create a demo shop with a simulated year",
        body: demoSchema,
        response: { 201: createdStoreSchema },
      },
    },
    async ({ body }, reply) => reply.code(201).send(await createDemoStore(app, body)),
  );

  api.get(
    "/v1/stores",
    { config: admin, schema: { summary: "List the stores", response: { 200: z.array(storeSummarySchema) } } },
    async () => {
      const stores = await app.db.store.findMany({
        orderBy: { createdAt: "asc" },
        select: { id: true, name: true, zone: true, country: true, live: true, pausedReason: true, sandbox: true },
      });
      return stores.map(({ sandbox, ...store }) => ({ ...store, demo: sandbox }));
    },
  );

  api.get("/v1/store", { config, schema: { summary: "See the store and its settings", response } }, ({ store }) =>
    viewStore(app, store.id),
  );

  api.patch(
    "/v1/store",
    { config, schema: { summary: "Change the name or settings", body: storeChangeSchema, response } },
    async ({ store, body }) => {
      await updateStore(app, store.id, body);
      return viewStore(app, store.id);
    },
  );

  const after = z
    .string()
    .regex(/^\d{1,18}$|^$/, "must be the `next` of the page before")
    .default("");
  api.get(
    "/v1/events",
    {
      config,
      schema: {
        summary: "What happened in the last 30 days, oldest first",
        querystring: z.object({ after, limit: limitField }),
        response: { 200: eventPageSchema },
      },
    },
    ({ store, query }) => listEvents(app.db, store.id, query.after || "0", query.limit),
  );

  api.put(
    "/v1/store/mail",
    { config, schema: { summary: "Set the SMTP server", body: mailServerSchema, response } },
    async ({ store, body }) => {
      await changeStore(app, store.id, { mail: sealFields(app.secrets, store.id, "mail", body) });
      return viewStore(app, store.id);
    },
  );

  api.post(
    "/v1/store/owner-token",
    {
      config,
      schema: {
        summary: "Revoke the owner's token and make a new one",
        response: { 200: z.object({ ownerToken: z.string() }) },
      },
    },
    async ({ store }) => ({ ownerToken: await renewOwnerToken(app, store.id) }),
  );
}
