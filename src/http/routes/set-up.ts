import { z } from "zod";
import { demoSchema, enterDemo } from "../../operations/demo/demo-store.js";
import type { App } from "../../platform/app.js";
import { newStoreSchema } from "../../stores/create-store.js";
import { newOwnerSchema } from "../../stores/staff/accounts.js";
import { newPassword } from "../../stores/staff/passwords.js";
import { sessionViewSchema } from "../../stores/staff/sessions.js";
import {
  linkViewSchema,
  needsSetUp,
  resetPassword,
  setUpOwner,
  setUpStore,
  viewLink,
} from "../../stores/staff/set-up.js";
import type { Api } from "../api.js";
import { letIn } from "./session.js";

const config = { access: "public" } as const;
const response = { 200: sessionViewSchema };
const link = z.strictObject({ token: z.string().max(200).describe("What follows the # in the link") });

export function addSetUpRoutes(api: Api, app: App): void {
  api.get(
    "/v1/setup",
    {
      config,
      schema: {
        summary: "See whether the first store is still to be made",
        response: { 200: z.object({ needed: z.boolean() }) },
      },
    },
    async () => ({ needed: await needsSetUp(app) }),
  );

  api.post(
    "/v1/setup/check",
    { config, schema: { summary: "See what a link is for", body: link, response: { 200: linkViewSchema } } },
    ({ body }) => viewLink(app, body.token),
  );

  api.post(
    "/v1/setup",
    {
      config,
      schema: {
        summary: "Make the first store and its owner",
        body: link.extend({ store: newStoreSchema, owner: newOwnerSchema }),
        response,
      },
    },
    ({ body }, reply) => letIn(app, reply, () => setUpStore(app, body.token, body.store, body.owner)),
  );

  api.post(
    "/v1/setup/demo",
    {
      config,
      schema: {
        summary: "Look at a demo shop",
        body: link.extend(demoSchema.shape),
        response,
      },
    },
    ({ body }, reply) => letIn(app, reply, () => enterDemo(app, body.token, body.language)),
  );

  api.post(
    "/v1/setup/owner",
    {
      config,
      schema: {
        summary: "Make the owner of a store that has none",
        body: link.extend({ owner: newOwnerSchema }),
        response,
      },
    },
    ({ body }, reply) => letIn(app, reply, () => setUpOwner(app, body.token, body.owner)),
  );

  api.post(
    "/v1/setup/password",
    { config, schema: { summary: "Reset a password", body: link.extend({ password: newPassword }), response } },
    ({ body }, reply) => letIn(app, reply, () => resetPassword(app, body.token, body.password)),
  );
}
