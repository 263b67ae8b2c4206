import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { formatDay } from "../../model/day.js";
import type { App } from "../../platform/app.js";
import { Refusal } from "../../platform/errors.js";
import { date, parseInput } from "../../platform/fields.js";
import { cardSchema } from "../../visits/card.js";
import { checkVisit, type PostedVisit, postedVisitSchema } from "../../visits/posted-visit.js";
import { recordVisit } from "../../visits/record-visit.js";
import { type Api, createdOrRepeated } from "../api.js";
import { problemOfRefusal, problemSchema } from "../problems.js";

const MOST_IN_BATCH = 1000;
const BATCH_BODY_LIMIT = 1024 * 1024;

const visitSchema = z.object({ id: z.string(), customerId: z.int(), day: date, card: cardSchema });

const resultSchema = z.object({
  id: z.string().nullable(),
  status: z.int().describe("What the visit alone would have got"),
  visit: visitSchema.optional(),
  problem: problemSchema.optional(),
});

// Each visit is checked on its own, so that one bad visit cannot hold a tablet's whole queue back.
const batchSchema = z.strictObject({
  visits: z.array(z.unknown().describe("As for POST /v1/visits")).max(MOST_IN_BATCH),
});

export function addVisitRoutes(api: Api, app: App): void {
  const post = async (
    { store, tabletId }: FastifyRequest,
    posted: PostedVisit,
  ): Promise<{ status: 200 | 201; visit: z.output<typeof visitSchema> }> => {
    const { isNew, customerId, day, card } = await recordVisit(
      app,
      checkVisit(posted, store, tabletId, app.clock.now()),
    );
    return { status: isNew ? 201 : 200, visit: { id: posted.id, customerId, day: formatDay(day), card } };
  };

  const postOneOfMany = async (request: FastifyRequest, posted: unknown): Promise<z.output<typeof resultSchema>> => {
    const { id } = Object(posted) as { id?: unknown };
    const named = { id: typeof id === "string" ? id : null };
    try {
      return { ...named, ...(await post(request, parseInput(postedVisitSchema, posted))) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const problem = problemOfRefusal(error);
      return { ...named, status: problem.status, problem };
    }
  };

  api.post(
    "/v1/visits",
    {
      config: { access: "tablet" },
      schema: {
        summary: "Record a visit and stamp the card",
        body: postedVisitSchema,
        response: createdOrRepeated(visitSchema),
      },
    },
    async (request, reply) => {
      const { status, visit } = await post(request, request.body);
      return reply.code(status).send(visit);
    },
  );

  api.post(
    "/v1/visits/batch",
    {
      config: { access: "tablet" },
      bodyLimit: BATCH_BODY_LIMIT,
      schema: {
        summary: "Record the visits of a tablet that was offline",
        body: batchSchema,
        response: { 200: z.object({ results: z.array(resultSchema) }) },
      },
    },
    async (request) => ({
      results: await Promise.all(request.body.visits.map((posted) => postOneOfMany(request, posted))),
    }),
  );
}
