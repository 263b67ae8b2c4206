import type { FastifyRequest } from "fastify";
import { z } from "zod";
import type { App } from "../platform/app.js";
import { Refusal } from "../platform/errors.js";
import { isSameSecret } from "../platform/tokens.js";
import { findCaller } from "../stores/callers.js";
import { getStore, type Store, storeAt } from "../stores/store.js";
import type { Api } from "./api.js";
import { STORE_HEADER } from "./headers.js";

/** The least that a route asks of its caller. An owner may do a tablet's work, and the admin an owner's. */
export type Access = "public" | "tablet" | "owner" | "admin";

declare module "fastify" {
  interface FastifyContextConfig {
    access?: Access;
  }
  interface FastifyRequest {
    /** On tablet and owner routes, the one store that the request may touch. */
    store: Store;
    tabletId: string | null;
  }
}

function namedStore(app: App, id: unknown): Promise<Store> {
  const parsed = z.uuid().safeParse(id);
  if (!parsed.success)
    throw new Refusal(id ? `${id} is not a store's id.` : `Name a store in the ${STORE_HEADER} header.`);
  return getStore(app, parsed.data);
}

async function admit(app: App, request: FastifyRequest, access: Access, adminToken: string | undefined): Promise<void> {
  const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1];
  if (!token) throw new Refusal("Send a token in the header Authorization: Bearer.", "unauthorized");
  const named = request.headers[STORE_HEADER];
  const caller = await findCaller(app, token);
  if (!caller) {
    if (!adminToken || !isSameSecret(token, adminToken))
      throw new Refusal("This token is unknown or revoked.", "unauthorized");
    if (access !== "admin") request.store = await namedStore(app, named);
    return;
  }
  if (access === "admin" || (access === "owner" && caller.role !== "owner")) {
    throw new Refusal(`This needs the ${access}'s token.`, "forbidden");
  }
  if (named !== undefined && named !== caller.storeId)
    throw new Refusal("This token belongs to another store.", "forbidden");
  request.store = await storeAt(app, caller.storeId, caller.storeRevision);
  request.tabletId = caller.tabletId;
}

/** Checks the caller before a body is read. A route that does not say who may call it stops the server from starting. */
export function guardRoutes(api: Api, app: App, adminToken: string | undefined): void {
  api.decorateRequest("store");
  api.decorateRequest("tabletId", null);
  api.addHook("onRoute", ({ config, method, url }) => {
    if (!config?.access) throw new Error(`${method} ${url} does not say who may call it.`);
  });
  api.addHook("onRequest", async (request) => {
    const { access = "public" } = request.routeOptions.config;
    if (access !== "public") await admit(app, request, access, adminToken);
  });
}
