import { parseCookie, stringifySetCookie } from "cookie";
import type { FastifyReply, FastifyRequest } from "fastify";
import type { App } from "../platform/app.js";
import { Refusal } from "../platform/errors.js";
import { SESSION_LASTS } from "../stores/staff/sessions.js";

const NAME = "regulars_session";

export function sessionTokenOf(request: FastifyRequest): string | undefined {
  return parseCookie(request.headers.cookie ?? "")[NAME];
}

/** Behind a proxy that is not trusted, the browser's word is taken: a false one only makes its own cookie stricter. */
export function isHttps({ protocol, headers }: FastifyRequest): boolean {
  return [protocol, headers.origin, headers.referer].some((value) => String(value).startsWith("https"));
}

/** Null clears the cookie. It is marked Secure only on HTTPS, since a shop's own network has none. */
export function setSessionCookie(reply: FastifyReply, token: string | null): void {
  const cookie = stringifySetCookie({
    name: NAME,
    value: token ?? "",
    path: "/",
    httpOnly: true,
    sameSite: "lax",
    secure: isHttps(reply.request),
    maxAge: token ? SESSION_LASTS / 1000 : 0,
  });
  reply.header("set-cookie", cookie).header("cache-control", "no-store");
}

/**
 * Refuses a change that another site's page asks a browser to make. Browsers send Sec-Fetch-Site on HTTPS and
 * localhost, and Origin everywhere; a request with neither comes from no browser.
 */
export function refuseOtherSites(app: App, { method, headers }: FastifyRequest): void {
  if (method === "GET" || method === "HEAD") return;
  const { origin, host, "sec-fetch-site": site } = headers;
  const ours = [`http://${host}`, `https://${host}`, app.config.publicUrl && new URL(app.config.publicUrl).origin];
  if (site ? site !== "same-origin" : origin !== undefined && !ours.includes(origin)) {
    throw new Refusal("This request came from another site's page.", "forbidden");
  }
}
