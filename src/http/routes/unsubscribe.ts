import formBody from "@fastify/formbody";
import escapeHtml from "escape-html";
import type { FastifyReply } from "fastify";
import { z } from "zod";
import { optOut } from "../../customers/consent/opt-outs.js";
import { wordingOf } from "../../messaging/compose.js";
import { findLinkHolder } from "../../messaging/unsubscribe-link.js";
import { WORDING } from "../../messaging/wording.js";
import type { App } from "../../platform/app.js";
import type { Api } from "../api.js";

const options = { config: { access: "public" }, schema: { params: z.object({ token: z.string() }) } } as const;

const STYLE = `body{font:1.2rem/1.5 system-ui,sans-serif;max-width:26rem;margin:18vh auto;padding:0 1.5rem;text-align:center;color:#26211c;background:#faf7f2}
h1{font-size:1.4rem;white-space:pre-line}button{font:inherit;padding:.9rem 2rem;border:0;border-radius:.7rem;color:#fff;background:#26211c}`;

function sendPage(reply: FastifyReply, language: string, heading: string, button?: string): FastifyReply {
  const form = button ? `<form method="post"><button>${escapeHtml(button)}</button></form>` : "";
  return reply
    .type("text/html; charset=utf-8")
    .headers({
      "cache-control": "no-store",
      "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
    })
    .send(`<!doctype html><html lang="${language}"><meta name="viewport" content="width=device-width,initial-scale=1">
<title>${escapeHtml(heading)}</title><style>${STYLE}</style><main><h1>${escapeHtml(heading)}</h1>${form}</main></html>`);
}

export function addUnsubscribeRoutes(server: Api, app: App): void {
  server.register(async (api: Api) => {
    await api.register(formBody);
    api.route({
      ...options,
      method: ["GET", "POST"],
      url: "/u/:token",
      handler: async ({ method, params }, reply) => {
        const holder = await findLinkHolder(app, params.token);
        if (!holder) {
          const inEachLanguage = Object.values(WORDING).map(({ unsubscribe }) => unsubscribe.unknown);
          return sendPage(reply.code(404), "en", inEachLanguage.join("\n\n"));
        }
        const { store, phone } = holder;
        const { question, button, done } = wordingOf(store).unsubscribe;
        // Phones fetch a link to show a preview of it, so only the button changes anything.
        if (method !== "POST") return sendPage(reply, store.settings.language, question(store.name), button);
        await optOut(app, store.id, { phone, at: app.clock.now(), source: "link" });
        return sendPage(reply, store.settings.language, done(store.name));
      },
    });
  });
}
