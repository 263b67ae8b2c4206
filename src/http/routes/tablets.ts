import { z } from "zod";
import type { App } from "../../platform/app.js";
import { line } from "../../platform/fields.js";
import { addBranch, addTablet, revokeTablet } from "../../stores/tablets.js";
import { type Api, noContent } from "../api.js";

const config = { access: "owner" } as const;
const name = line(60);
const named = z.object({ id: z.uuid(), name: z.string() });

export function addTabletRoutes(api: Api, app: App): void {
  api.get(
    "/v1/branches",
    {
      config,
      schema: {
        summary: "List the branches and their tablets",
        response: { 200: z.array(named.extend({ tablets: z.array(named) })) },
      },
    },
    ({ store }) =>
      app.db.branch.findMany({
        where: { storeId: store.id },
        orderBy: { name: "asc" },
        include: { tablets: { where: { revokedAt: null }, orderBy: { createdAt: "asc" } } },
      }),
  );

  api.post(
    "/v1/branches",
    { config, schema: { summary: "Add a branch", body: z.strictObject({ name }), response: { 201: named } } },
    async ({ store, body }, reply) => reply.code(201).send(await addBranch(app.db, store.id, body.name)),
  );

  api.post(
    "/v1/tablets",
    {
      config,
      schema: {
        summary: "Add a tablet; its token is shown this once",
        body: z.strictObject({ name, branchId: z.uuid() }),
        response: { 201: z.object({ id: z.uuid(), token: z.string() }) },
      },
    },
    async ({ store, body }, reply) => reply.code(201).send(await addTablet(app.db, store.id, body, app.clock.now())),
  );

  api.delete(
    "/v1/tablets/:id",
    { config, schema: { summary: "Revoke a tablet's token", params: z.object({ id: z.uuid() }), response: noContent } },
    async ({ store, params }, reply) => {
      await revokeTablet(app, store.id, params.id);
      return reply.code(204).send(null);
    },
  );
}
