import type { FastifyReply } from "fastify";
import { z } from "zod";
import type { App } from "../../platform/app.js";
import { loginField, newPassword, typedPassword } from "../../stores/staff/passwords.js";
import {
  changePassword,
  type Entrant,
  endSession,
  renewSession,
  type SessionView,
  sessionViewSchema,
  signIn,
  startSession,
  viewSession,
} from "../../stores/staff/sessions.js";
import { getStore } from "../../stores/store.js";
import { type Api, noContent } from "../api.js";
import { refuseOtherSites, setSessionCookie } from "../session-cookie.js";
import { shopNetworkOf } from "../shop-network.js";

const config = { access: "staff" } as const;
const response = { 200: sessionViewSchema };

/** Signs the browser in as whoever `prove` finds the caller to be. */
export async function letIn(app: App, reply: FastifyReply, prove: () => Promise<Entrant>): Promise<SessionView> {
  refuseOtherSites(app, reply.request);
  const entrant = await prove();
  const store = await getStore(app, entrant.storeId);
  shopNetworkOf(app).admit(reply.request, store);
  setSessionCookie(reply, (await startSession(app, entrant)).token);
  return viewSession(app, store, entrant.accountId);
}

export function addSessionRoutes(api: Api, app: App): void {
  api.post(
    "/v1/session",
    {
      config: { access: "public" },
      schema: { summary: "Sign in", body: z.strictObject({ login: loginField, password: typedPassword }), response },
    },
    ({ body, ip }, reply) => letIn(app, reply, () => signIn(app, body.login, body.password, ip)),
  );

  api.get(
    "/v1/session",
    { config, schema: { summary: "See who is signed in, and keep them so", response } },
    async ({ store, session }, reply) => {
      if (session) {
        await renewSession(app, session);
        setSessionCookie(reply, session.token);
      }
      return viewSession(app, store, session?.accountId ?? null);
    },
  );

  api.delete(
    "/v1/session",
    { config, schema: { summary: "Sign out", response: noContent } },
    async (request, reply) => {
      if (request.session) await endSession(app, request.session);
      setSessionCookie(reply, null);
      return reply.code(204).send(null);
    },
  );

  api.put(
    "/v1/session/password",
    {
      config,
      schema: {
        summary: "Change one's own password, and sign out everywhere else",
        body: z.strictObject({ current: typedPassword, password: newPassword }),
        response: noContent,
      },
    },
    async ({ store, session, body }, reply) => {
      await changePassword(app, store, session, body);
      return reply.code(204).send(null);
    },
  );
}
