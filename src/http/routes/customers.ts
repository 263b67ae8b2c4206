import { customerChangeSchema, editCustomer } from "../../customers/edit.js";
import { eraseCustomer } from "../../customers/erase.js";
import { findCustomer } from "../../customers/find-customers.js";
import { namingSchema, readNaming } from "../../customers/identities.js";
import { mergeCustomers, mergePreviewSchema, mergeSchema, previewMerge } from "../../customers/merge.js";
import { customerPageSchema, listCustomers, listQuerySchema } from "../../customers/profile/list.js";
import { exportCustomer } from "../../customers/profile/personal-data.js";
import { customerProfile, profileSchema } from "../../customers/profile/profile.js";
import type { App } from "../../platform/app.js";
import { found, Refusal } from "../../platform/errors.js";
import { type Api, customerParams, noContent } from "../api.js";

const staff = { access: "staff" } as const;
const owner = { access: "owner" } as const;
const params = customerParams;
const response = { 200: profileSchema };

export function addCustomerRoutes(api: Api, app: App): void {
  api.get(
    "/v1/customers",
    {
      config: staff,
      schema: {
        summary: "Search and sort the customers, a page at a time",
        querystring: listQuerySchema,
        response: { 200: customerPageSchema },
      },
    },
    ({ store, query }) => listCustomers(app, store, query),
  );

  api.get(
    "/v1/customers/:id",
    {
      config: staff,
      schema: { summary: "One customer's forecast, texts, and the reasons for them", params, response },
    },
    ({ store, params }) => customerProfile(app, store, params.id),
  );

  api.post(
    "/v1/customers/lookup",
    {
      config: staff,
      schema: { summary: "The same, by phone number or member code", body: namingSchema, response },
    },
    async ({ store, body }) => {
      const customer = await findCustomer(app.db, readNaming(store, body));
      return customerProfile(app, store, found(customer, "customer").id);
    },
  );

  api.patch(
    "/v1/customers/:id",
    {
      config: staff,
      schema: {
        summary: "Note a name or a booking; as the owner, also change the number or end the membership",
        params,
        body: customerChangeSchema,
        response,
      },
    },
    async ({ store, params, body, session }) => {
      const account = session?.accountId ? await app.db.account.findUnique({ where: { id: session.accountId } }) : null;
      // A number is the key to a card, so whoever may change it may take the stamps.
      if (account?.role === "staff" && [body.phone, body.release, body.left].some((field) => field !== undefined)) {
        throw new Refusal("Only the owner may change a number or end a membership.", "forbidden");
      }
      await editCustomer(app, store.id, params.id, body);
      return customerProfile(app, store, params.id);
    },
  );

  api.post(
    "/v1/customers/:id/merge/preview",
    {
      config: owner,
      schema: {
        summary: "See two customers side by side, and what a merge would keep",
        params,
        body: mergeSchema,
        response: { 200: mergePreviewSchema },
      },
    },
    ({ store, params, body }) => previewMerge(app.db, store, params.id, body),
  );

  api.post(
    "/v1/customers/:id/merge",
    {
      config: owner,
      schema: {
        summary: "Make one customer of two. The answer has the id that remains",
        params,
        body: mergeSchema,
        response,
      },
    },
    async ({ store, params, body }) =>
      customerProfile(app, store, await mergeCustomers(app, store.id, params.id, body)),
  );

  api.get(
    "/v1/customers/:id/export",
    { config: owner, schema: { summary: "All that is held of one customer, as a file", params } },
    async ({ store, params }, reply) => {
      const data = await exportCustomer(app, store, params.id);
      return reply
        .type("application/json; charset=utf-8")
        .header("content-disposition", `attachment; filename="customer-${params.id}.json"`)
        .send(JSON.stringify(data, null, 2));
    },
  );

  api.delete(
    "/v1/customers/:id",
    {
      config: owner,
      schema: { summary: "Erase a customer. Their number stays opted out", params, response: noContent },
    },
    async ({ store, params }, reply) => {
      await eraseCustomer(app, store.id, params.id);
      return reply.code(204).send(null);
    },
  );
}
