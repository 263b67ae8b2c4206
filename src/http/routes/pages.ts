import fastifyStatic from "@fastify/static";
import type { FastifyReply } from "fastify";
import { packagePath } from "../../platform/package-path.js";
import type { Api } from "../api.js";

const options = { config: { access: "public" } } as const;

const COUNTER_KEPT_SECONDS = 365 * 24 * 3600;

const HEADERS = {
  "content-security-policy":
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
  "x-content-type-options": "nosniff",
  "referrer-policy": "same-origin",
};

/** An asset's name changes with its content, so only the pages that name assets need checking. */
function sendBuilt(reply: FastifyReply, path: string): FastifyReply {
  const isAsset = path.startsWith("assets/");
  return reply.headers(HEADERS).sendFile(path, isAsset ? { maxAge: "1y", immutable: true } : {});
}

export function addPageRoutes(api: Api): void {
  api.register(fastifyStatic, { root: packagePath("dist/web"), serve: false });
  api.get<{ Params: { file: string } }>("/assets/:file([\\w-][\\w.-]*)", options, ({ params }, reply) =>
    sendBuilt(reply, `assets/${params.file}`),
  );
  api.get("/counter", options, (_request, reply) => reply.redirect("/counter/"));
  // On plain HTTP there is no service worker, so the browser's own cache must open the page while the server is away.
  api.get("/counter/", options, (_request, reply) =>
    reply
      .headers({ ...HEADERS, "cache-control": `private, max-age=${COUNTER_KEPT_SECONDS}` })
      .sendFile("counter/index.html", { cacheControl: false }),
  );
  api.get("/counter/sw.js", options, (_request, reply) => sendBuilt(reply, "counter/sw.js"));
  // The dashboard tells its own pages apart.
  api.get("/*", options, ({ url, headers }, reply) => {
    const isPage = url === "/" || (headers.accept?.includes("text/html") && !url.startsWith("/v1/"));
    return isPage ? sendBuilt(reply, "dashboard/index.html") : reply.callNotFound();
  });
}
