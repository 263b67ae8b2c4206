import swagger, { type SwaggerTransform } from "@fastify/swagger";
import { jsonSchemaTransform } from "fastify-type-provider-zod";
import { packageVersion } from "../platform/package-path.js";
import type { Api } from "./api.js";
import { problemSchema } from "./problems.js";

const describeRoute: SwaggerTransform = (input) => {
  const { schema = {}, route } = input;
  const access = route.config?.access;
  const problems = { content: { "application/problem+json": { schema: problemSchema } } };
  return jsonSchemaTransform({
    ...input,
    schema: {
      ...schema,
      hide: !route.url.startsWith("/v1/"),
      tags: [access ?? "public"],
      security: access === "public" ? [] : [{ token: [] }],
      response: { ...(schema.response as object), "4xx": { description: "Refused; nothing changed", ...problems } },
    },
  });
};

/** Serves a description made from the routes' own schemas. A route's tag says whose token it needs. */
export async function serveOpenApi(api: Api): Promise<void> {
  await api.register(swagger, {
    openapi: {
      openapi: "3.1.0",
      info: { title: "Regulars", version: packageVersion() },
      components: { securitySchemes: { token: { type: "http", scheme: "bearer" } } },
    },
    transform: describeRoute,
  });
  api.get("/openapi.json", { config: { access: "public" } }, () => api.swagger());
}
