import { z } from "zod";
import type { App } from "../../platform/app.js";
import { line } from "../../platform/fields.js";
import { forgetTablets } from "../../stores/staff/token-holders.js";
import { changeStore } from "../../stores/store.js";
import { addBranch, addTablet, revokeTablet, startPairing } from "../../stores/tablets.js";
import { type Api, noContent } from "../api.js";
import { qrCodeOf } from "../qr-code.js";
import { addressForOthers, shopNetworkOf, shopNetworkSchema } from "../shop-network.js";

const config = { access: "owner" } as const;
const name = line(60);
const named = z.object({ id: z.uuid(), name: z.string() });

const pairingSchema = z.object({
  code: z.string(),
  expiresAt: z.iso.datetime(),
  address: z.string().describe("The page to open on the tablet"),
  url: z.string().describe("The same page with the code filled in"),
  qr: z.string().describe("That URL as a QR code, in a data: URL"),
});

export type Pairing = z.output<typeof pairingSchema>;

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
      config: { ...config, notInDemo: true },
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

  api.post(
    "/v1/pairings",
    {
      config,
      schema: {
        summary: "Make a code that pairs one tablet",
        body: z.strictObject({ name, branchId: z.uuid().optional() }),
        response: { 201: pairingSchema },
      },
    },
    async (request, reply) => {
      const pairing = await startPairing(app, request.store.id, request.body);
      const address = `${addressForOthers(app, request)}/counter/`;
      const url = `${address}#${pairing.code}`;
      const qr = qrCodeOf(url);
      return reply.code(201).send({ ...pairing, address, url, qr });
    },
  );

  const response = { 200: shopNetworkSchema };
  api.get(
    "/v1/shop-network",
    { config, schema: { summary: "See whether the shop's network is let in, and at which address", response } },
    ({ store }) => shopNetworkOf(app).view(store.row.shopNetwork),
  );

  api.put(
    "/v1/shop-network",
    {
      config,
      schema: {
        summary: "Let the shop's network in, or shut it out",
        body: z.strictObject({ enabled: z.boolean() }),
        response,
      },
    },
    async ({ store, body }) => {
      await changeStore(app, store.id, { shopNetwork: body.enabled });
      forgetTablets(app);
      await shopNetworkOf(app).sync();
      return shopNetworkOf(app).view(body.enabled);
    },
  );
}
