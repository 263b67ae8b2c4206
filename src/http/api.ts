import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import { z } from "zod";

/** The server, as a file of routes sees it. */
export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

export const limitField = z.coerce.number().int().min(1).max(500).default(50);
export const noContent = { 204: z.null().describe("Done") };
export const customerParams = z.object({
  id: z.coerce
    .number()
    .int()
    .min(1)
    .max(2 ** 31 - 1),
});

/** The answers of a request that is safe to repeat. */
export function createdOrRepeated<Schema extends z.ZodType>(schema: Schema): { 200: Schema; 201: Schema } {
  return { 200: schema.describe("A repeat; nothing changed"), 201: schema.describe("Done") };
}
