import formBody from "@fastify/formbody";
import type { FastifyRequest } from "fastify";
import { z } from "zod";
import type { Api } from "../../../http/api.js";
import type { App } from "../../../platform/app.js";
import { line, parseInput } from "../../../platform/fields.js";
import { storeViewSchema, viewStore } from "../../../reports/store-overview.js";
import { getStore, type Store } from "../../../stores/store.js";
import { receiveReply } from "../../inbox/receive-reply.js";
import { recordReport } from "../../outcome.js";
import { markOf } from "../findings.js";
import { sms } from "./channel.js";
import { standInUrl } from "./client.js";
import { reportOf } from "./messages.js";
import { writerOf } from "./replies.js";
import { senderSchema, setSender } from "./sender.js";
import { checkSignature, inboundWebhookPath, statusWebhookPath } from "./webhooks.js";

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
  // A mistyped variable stops the start, and not the first text.
  standInUrl(app);

  const signedFor = async (storeId: string, { url, headers, body }: FastifyRequest): Promise<Store> => {
    const store = await getStore(app, storeId);
    await checkSignature(store, url, headers, Object(body));
    return store;
  };

  server.put(
    "/v1/store/sender",
    {
      config: { access: "owner" },
      schema: { summary: "Set the Twilio account and sender", body: senderSchema, response: { 200: storeViewSchema } },
    },
    async ({ store, body }) => {
      await setSender(app, store, body);
      return viewStore(app, store.id);
    },
  );

  // Lets the doctor see that the public address leads to this very store.
  server.get("/twilio/:storeId", { config, schema: { params } }, async (request) =>
    markOf(await getStore(app, request.params.storeId)),
  );

  server.register(async (api: Api) => {
    await api.register(formBody);

    api.post(inboundWebhookPath(":storeId"), { config, schema: { params } }, async (request, reply) => {
      const store = await signedFor(request.params.storeId, request);
      const { MessageSid: sid, From: from, Body: body, OptOutType: optOutType } = parseInput(inboundForm, request.body);
      await receiveReply(app, store, {
        sid,
        from: writerOf(from),
        body,
        isOptOut: optOutType === "STOP",
        isAnswered: Boolean(optOutType),
        at: app.clock.now(),
      });
      return reply.type("text/xml").send("<Response/>");
    });

    const schema = { params: params.extend({ messageId: z.uuid() }) };
    api.post(statusWebhookPath(":storeId", ":messageId"), { config, schema }, async (request, reply) => {
      const store = await signedFor(request.params.storeId, request);
      const { MessageSid: sid, MessageStatus: status, ErrorCode: errorCode } = parseInput(statusForm, request.body);
      await recordReport(app, store, sms, request.params.messageId, reportOf({ sid, status, errorCode }));
      return reply.code(204).send();
    });
  });
}
