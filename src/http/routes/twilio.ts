import formBody from "@fastify/formbody";
import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { checkSignature, inboundWebhookPath, statusWebhookPath } from "../../messaging/channels/twilio/webhooks.js";
import { receiveReply } from "../../messaging/inbox/receive-reply.js";
import { recordTwilioStatus } from "../../messaging/outcome.js";
import type { App } from "../../platform/app.js";
import { line, parseInput } from "../../platform/fields.js";
import { getStore, type Store } from "../../stores/store.js";
import type { Api } from "../api.js";

const config = { access: "public" } as const;
const params = z.object({ storeId: z.uuid() });

const inboundForm = z.object({
  MessageSid: line(64),
  From: line(64),
  Body: z.string().default(""),
  OptOutType: z.string().optional(),
});
const statusForm = z.object({
  MessageSid: line(64),
  MessageStatus: z.string(),
  ErrorCode: z.coerce.number().int().optional(),
});

export function addTwilioRoutes(server: Api, app: App): void {
  const signedFor = async (storeId: string, { url, headers, body }: FastifyRequest): Promise<Store> => {
    const store = await getStore(app, storeId);
    await checkSignature(store, url, String(headers["x-twilio-signature"]), Object(body));
    return store;
  };

  // Lets the doctor see that the public address leads to this very store.
  server.get("/twilio/:storeId", { config, schema: { params } }, async (request) =>
    (await getStore(app, request.params.storeId)).row.createdAt.toISOString(),
  );

  server.register(async (api: Api) => {
    await api.register(formBody);

    api.post(inboundWebhookPath(":storeId"), { config, schema: { params } }, async (request, reply) => {
      const store = await signedFor(request.params.storeId, request);
      const { MessageSid: sid, From: from, Body: body, OptOutType: optOutType } = parseInput(inboundForm, request.body);
      await receiveReply(app, store, { sid, from, body, optOutType, at: app.clock.now() });
      return reply.type("text/xml").send("<Response/>");
    });

    const schema = { params: params.extend({ messageId: z.uuid() }) };
    api.post(statusWebhookPath(":storeId", ":messageId"), { config, schema }, async (request, reply) => {
      const store = await signedFor(request.params.storeId, request);
      const { MessageSid: sid, MessageStatus: status, ErrorCode: errorCode } = parseInput(statusForm, request.body);
      await recordTwilioStatus(app, store, request.params.messageId, { sid, status, errorCode });
      return reply.code(204).send();
    });
  });
}
