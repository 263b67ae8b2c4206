import { z } from "zod";
import type { App } from "../../platform/app.js";
import { callerKey, line, phoneField } from "../../platform/fields.js";
import { addOpeningBalance, cardSchema, findCard, redeemReward, undoEntry } from "../../visits/cards.js";
import { redeemOffer } from "../../visits/offers.js";
import { undoVisit } from "../../visits/undo-visit.js";
import { type Api, createdOrRepeated } from "../api.js";

const config = { access: "tablet" } as const;
const withCard = z.object({ card: cardSchema });
const response = createdOrRepeated(withCard);
const entry = z.strictObject({ id: callerKey, phone: phoneField });

export function addCardRoutes(api: Api, app: App): void {
  // A POST, so that the number stays out of addresses and the logs that keep them.
  api.post(
    "/v1/cards/lookup",
    { config, schema: { summary: "See a card", body: entry.omit({ id: true }), response: { 200: withCard } } },
    async ({ store, body }) => ({ card: await findCard(app, store, body.phone) }),
  );

  api.post(
    "/v1/cards/opening-balance",
    {
      config,
      schema: {
        summary: "Carry over a paper card's stamps",
        body: entry.extend({ stamps: z.int().min(1).max(1000) }),
        response,
      },
    },
    async ({ store, tabletId, body }, reply) => {
      const { isNew, card } = await addOpeningBalance(app, store, { ...body, tabletId }, body.stamps);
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
      const { isNew, card } = await redeemReward(app, store, { ...body, tabletId }, body.rewardsRedeemed);
      return reply.code(isNew ? 201 : 200).send({ card });
    },
  );

  for (const [path, summary, undo] of [
    ["/v1/visits/:id/undo", "Undo a visit and its stamps", undoVisit],
    ["/v1/cards/changes/:id/undo", "Undo an opening balance or a redemption", undoEntry],
  ] as const) {
    const schema = { summary, params: z.object({ id: callerKey }), body: z.strictObject({ reason: line(200) }) };
    api.post(path, { config, schema: { ...schema, response: { 200: withCard } } }, ({ store, params, body }) =>
      undo(app, store, params.id, body.reason),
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
