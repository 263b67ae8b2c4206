import { z } from "zod";
import { namingSchema, readNaming } from "../../customers/identities.js";
import type { App } from "../../platform/app.js";
import { callerKey, line } from "../../platform/fields.js";
import { cardSchema } from "../../visits/card.js";
import { addOpeningBalance, findCard, redeemReward, undoEntry, undoVisit } from "../../visits/change-card.js";
import { redeemOffer } from "../../visits/offers.js";
import { knownOnlyField, readDoneAt, timeField } from "../../visits/posted-visit.js";
import { type Api, createdOrRepeated } from "../api.js";

const config = { access: "tablet" } as const;
const withCard = z.object({ card: cardSchema });
const response = createdOrRepeated(withCard);
const entry = namingSchema.extend({ id: callerKey });

export function addCardRoutes(api: Api, app: App): void {
  // A POST, so that the number stays out of addresses and the logs that keep them.
  api.post(
    "/v1/cards/lookup",
    {
      config,
      schema: {
        summary: "See a card",
        body: namingSchema.extend({ knownOnly: knownOnlyField }),
        response: { 200: withCard },
      },
    },
    async ({ store, body }) => ({ card: await findCard(app, readNaming(store, body), body.knownOnly) }),
  );

  api.post(
    "/v1/cards/opening-balance",
    {
      config,
      schema: {
        summary: "Carry over a paper card's stamps",
        body: entry.extend({ stamps: z.int().min(1).max(1000), at: timeField, knownOnly: knownOnlyField }),
        response,
      },
    },
    async ({ store, tabletId, body }, reply) => {
      const request = {
        key: body.id,
        tabletId,
        knownOnly: body.knownOnly,
        ...readDoneAt(body.at, store.zone, app.clock.now()),
      };
      const { isNew, card } = await addOpeningBalance(app, readNaming(store, body), request, body.stamps);
      return reply.code(isNew ? 201 : 200).send({ card });
    },
  );

  const rewardsRedeemed = z
    .int()
    .min(0)
    .optional()
    .describe("From the card as last seen; refused if it has changed since");
  api.post(
    "/v1/cards/redeem",
    { config, schema: { summary: "Redeem a full card's reward", body: entry.extend({ rewardsRedeemed }), response } },
    async ({ store, tabletId, body }, reply) => {
      const { isNew, card } = await redeemReward(
        app,
        readNaming(store, body),
        { key: body.id, tabletId },
        body.rewardsRedeemed,
      );
      return reply.code(isNew ? 201 : 200).send({ card });
    },
  );

  for (const [path, summary, undo] of [
    ["/v1/visits/:id/undo", "Undo a visit and its stamps", undoVisit],
    ["/v1/cards/changes/:id/undo", "Undo an opening balance or a redemption", undoEntry],
  ] as const) {
    const schema = { summary, params: z.object({ id: callerKey }), body: z.strictObject({ reason: line(200) }) };
    api.post(
      path,
      { config, schema: { ...schema, response: { 200: withCard } } },
      ({ store, tabletId, params, body }) => undo(app, store.id, { key: params.id, tabletId }, body.reason),
    );
  }

  api.post(
    "/v1/offers/redeem",
    {
      config,
      schema: {
        summary: "Redeem the code from a text",
        body: z.strictObject({ id: callerKey, code: line(20) }),
        response: createdOrRepeated(z.object({ description: z.string() })),
      },
    },
    async ({ store, tabletId, body }, reply) => {
      const { isNew, description } = await redeemOffer(app, store, { ...body, tabletId });
      return reply.code(isNew ? 201 : 200).send({ description });
    },
  );
}
