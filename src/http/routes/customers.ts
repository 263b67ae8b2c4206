import { z } from "zod";
import { toE164 } from "../../customers/phone.js";
import { customerProfile, profileSchema } from "../../customers/profile.js";
import type { App } from "../../platform/app.js";
import { found } from "../../platform/errors.js";
import { phoneField } from "../../visits/visit.js";
import { type Api, customerParams } from "../api.js";

const config = { access: "owner" } as const;
const response = { 200: profileSchema };

export function addCustomerRoutes(api: Api, app: App): void {
  api.get(
    "/v1/customers/:id",
    {
      config,
      schema: { summary: "One customer's forecast, texts, and the reasons for them", params: customerParams, response },
    },
    ({ store, params }) => customerProfile(app, store, params.id),
  );

  api.post(
    "/v1/customers/lookup",
    { config, schema: { summary: "The same, by phone number", body: z.strictObject({ phone: phoneField }), response } },
    async ({ store, body }) => {
      const customer = await app.db.customer.findFirst({
        where: { storeId: store.id, phone: toE164(body.phone, store.country) },
      });
      return customerProfile(app, store, found(customer, "customer").id);
    },
  );
}
