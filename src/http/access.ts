import type { FastifyRequest } from "fastify";
import { z } from "zod";
import type { App } from "../platform/app.js";
import { Refusal } from "../platform/errors.js";
import { isSameSecret } from "../platform/tokens.js";
import { isApproved } from "../stores/staff/pins.js";
import { findSession, type Session } from "../stores/staff/sessions.js";
import { findCaller, type StoreCaller } from "../stores/staff/token-holders.js";
import { getStore, type Store, storeAt } from "../stores/store.js";
import type { Api } from "./api.js";
import { APPROVAL_HEADER, bearerToken, STORE_HEADER } from "./headers.js";
import { refuseOtherSites, sessionTokenOf } from "./session-cookie.js";
import { shopNetworkOf } from "./shop-network.js";

/** Each may do the work of those before it. */
const RANK = { public: 0, tablet: 1, staff: 2, owner: 3, admin: 4 } as const;

/** The least that a route asks of its caller. */
export type Access = keyof typeof RANK;

const WHOSE_WORK: Partial<Record<Access, string>> = {
  staff: "Only staff and owners may do this.",
  owner: "Only an owner may do this.",
  admin: "This needs the admin's token.",
};

declare module "fastify" {
  interface FastifyContextConfig {
    access?: Access;
    /** A paired tablet may call this route without a staff member's approval. */
    withoutPin?: boolean;
    /** It brings in real data, which would be deleted along with a demo shop. */
    notInDemo?: boolean;
  }
  interface FastifyRequest {
    /** On tablet, staff and owner routes, the one store that the request may touch. */
    store: Store;
    tabletId: string | null;
    needsPin: boolean;
    /** Null for a caller with a bearer token. */
    session: Session | null;
  }
}

function namedStore(app: App, id: unknown): Promise<Store> {
  const parsed = z.uuid().safeParse(id);
  if (!parsed.success)
    throw new Refusal(id ? `${id} is not a store's id.` : `Name a store in the ${STORE_HEADER} header.`);
  return getStore(app, parsed.data);
}

async function signedInCaller(app: App, request: FastifyRequest): Promise<StoreCaller> {
  const token = sessionTokenOf(request);
  const caller = token && (await findSession(app, token));
  if (!token || !caller)
    throw new Refusal("Sign in, or send a token in the header Authorization: Bearer.", "unauthorized");
  refuseOtherSites(app, request);
  request.session = { token, accountId: caller.accountId };
  return caller;
}

function checkApproval(app: App, request: FastifyRequest): void {
  const approval = String(request.headers[APPROVAL_HEADER]);
  if (!isApproved(request.store, request.tabletId, approval, app.clock.now())) {
    throw new Refusal("A staff member must approve this with their PIN.", "forbidden", "needs-pin");
  }
}

async function admit(app: App, request: FastifyRequest, access: Access, adminToken: string | undefined): Promise<void> {
  const token = bearerToken(request.headers.authorization);
  const named = request.headers[STORE_HEADER];
  const caller = await (token ? findCaller(app, token) : signedInCaller(app, request));
  if (!caller) {
    if (!token || !adminToken || !isSameSecret(token, adminToken) || shopNetworkOf(app).carried(request))
      throw new Refusal("This token is unknown or revoked.", "unauthorized");
    if (access !== "admin") request.store = await namedStore(app, named);
    return;
  }
  if (RANK[caller.role] < RANK[access]) throw new Refusal(WHOSE_WORK[access] as string, "forbidden");
  if (named !== undefined && named !== caller.storeId)
    throw new Refusal("This token belongs to another store.", "forbidden");
  request.store = await storeAt(app, caller.storeId, caller.storeRevision);
  request.tabletId = caller.tabletId;
  request.needsPin = caller.needsPin;
  shopNetworkOf(app).admit(request, request.store);
  if (caller.needsPin && !request.routeOptions.config.withoutPin) checkApproval(app, request);
}

/** Checks the caller before a body is read. A route that does not say who may call it stops the server from starting. */
export function guardRoutes(api: Api, app: App, adminToken: string | undefined): void {
  api.decorateRequest("store");
  api.decorateRequest("tabletId", null);
  api.decorateRequest("needsPin", false);
  api.decorateRequest("session", null);
  api.addHook("onRoute", ({ config, method, url }) => {
    if (!config?.access) throw new Error(`${method} ${url} does not say who may call it.`);
  });
  api.addHook("onRequest", async (request) => {
    const { access = "public", notInDemo } = request.routeOptions.config;
    if (access !== "public") await admit(app, request, access, adminToken);
    if (notInDemo && request.store.row.sandbox) {
      throw new Refusal(
        "This is the demo shop, where nothing is kept. Set up your own shop first, by the link that `regulars serve` prints or with `regulars store create`.",
        "conflict",
        "not-in-demo",
      );
    }
  });
}
