import { z } from "zod";
import type { App } from "../../platform/app.js";
import { hashToken } from "../../platform/tokens.js";
import {
  accountChangeSchema,
  accountViewSchema,
  listAccounts,
  newAccountSchema,
  removeAccount,
  saveAccount,
} from "../../stores/staff/accounts.js";
import { loginField } from "../../stores/staff/passwords.js";
import { issueSignInLink } from "../../stores/staff/set-up.js";
import { type Api, noContent } from "../api.js";
import { shopNetworkOf } from "../shop-network.js";

const config = { access: "owner" } as const;
const params = z.object({ id: z.uuid() });

export function addAccountRoutes(api: Api, app: App): void {
  api.get(
    "/v1/accounts",
    { config, schema: { summary: "List the owners and staff", response: { 200: z.array(accountViewSchema) } } },
    ({ store }) => listAccounts(app, store.id),
  );

  api.post(
    "/v1/accounts",
    {
      config: { ...config, notInDemo: true },
      schema: { summary: "Add somebody", body: newAccountSchema, response: { 201: accountViewSchema } },
    },
    async ({ store, body }, reply) => reply.code(201).send(await saveAccount(app, store, body)),
  );

  api.patch(
    "/v1/accounts/:id",
    {
      config,
      schema: {
        summary: "Change somebody's name, role, sign-in or PIN",
        params,
        body: accountChangeSchema,
        response: { 200: accountViewSchema },
      },
    },
    ({ store, params, body, session }) =>
      saveAccount(app, store, { ...body, id: params.id }, session ? hashToken(session.token) : undefined),
  );

  api.delete(
    "/v1/accounts/:id",
    { config, schema: { summary: "Remove somebody, and sign them out", params, response: noContent } },
    async ({ store, params }, reply) => {
      await removeAccount(app, store.id, params.id);
      return reply.code(204).send(null);
    },
  );

  api.post(
    "/v1/sign-in-links",
    {
      config,
      schema: {
        summary: "Make a one-time link that resets a password or makes the first owner",
        body: z.strictObject({ login: loginField.optional() }),
        response: {
          201: z.object({
            path: z.string(),
            url: z.string().nullable().describe("Null if the server's address is not known"),
          }),
        },
      },
    },
    async ({ store, body }, reply) => {
      const path = await issueSignInLink(app, store, body.login);
      const origin = app.config.publicUrl ?? shopNetworkOf(app).serverUrl;
      return reply.code(201).send({ path, url: origin ? origin + path : null });
    },
  );
}
