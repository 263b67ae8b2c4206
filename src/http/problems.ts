import { STATUS_CODES } from "node:http";
import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import { hasZodFastifySchemaValidationErrors } from "fastify-type-provider-zod";
import { z } from "zod";
import { REFUSAL_STATUS, Refusal } from "../platform/errors.js";
import { describeIssues } from "../platform/fields.js";

export const problemSchema = z
  .object({ type: z.string(), title: z.string(), status: z.int(), detail: z.string(), code: z.string().optional() })
  .describe("An RFC 9457 problem");

export type Problem = z.output<typeof problemSchema>;

export function problem(status: number, detail: string): Problem {
  return { type: "about:blank", title: STATUS_CODES[status] ?? "Error", status, detail };
}

export function problemOfRefusal({ kind, message, code }: Refusal): Problem {
  return { ...problem(REFUSAL_STATUS[kind], message), code };
}

/** Null for a fault of ours rather than the caller's. */
export function problemOf(error: FastifyError, request: FastifyRequest): Problem | null {
  if (error instanceof Refusal) return problemOfRefusal(error);
  if (hasZodFastifySchemaValidationErrors(error)) {
    const issues = error.validation.map(({ instancePath, message = "" }) => ({
      path: instancePath.split("/").filter(Boolean),
      message,
    }));
    return problem(400, describeIssues(issues));
  }
  if (error.code === "FST_ERR_CTP_BODY_TOO_LARGE") {
    return problem(413, `The body is larger than the ${request.routeOptions.bodyLimit} bytes allowed here.`);
  }
  return error.statusCode && error.statusCode < 500 ? problem(error.statusCode, error.message) : null;
}

export function sendProblem(reply: FastifyReply, found: Problem): FastifyReply {
  if (found.status === 401) reply.header("www-authenticate", "Bearer");
  return reply.code(found.status).type("application/problem+json").send(JSON.stringify(found));
}
