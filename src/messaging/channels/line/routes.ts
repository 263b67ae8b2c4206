import { z } from "zod";
import type { Api } from "../../../http/api.js";
import { qrCodeOf } from "../../../http/qr-code.js";
import { wakeSending } from "../../../operations/due-work.js";
import type { App } from "../../../platform/app.js";
import { getStore } from "../../../stores/store.js";
import { unitsUsed } from "../../budget.js";
import { pauseIfDeaf } from "../../doctor.js";
import { ownerCodeOf, receiveChatEvent } from "../../inbox/receive-chat-event.js";
import {
  connectAccount,
  credentialsSchema,
  disconnectAccount,
  quotaSchema,
  readQuota,
  setSpending,
  spendingSchema,
  webhookPath,
  webhookUrlOf,
} from "./account.js";
import { line } from "./channel.js";
import { standInUrl } from "./client.js";
import { readDelivery } from "./webhook.js";

const accountSchema = z.object({
  basicId: z.string(),
  addFriendUrl: z.string(),
  qr: z.string().describe("That address as a picture, in a data URL"),
  webhookUrl: z.string().nullable(),
  ...spendingSchema.shape,
  messagesThisMonth: z.int(),
  quota: quotaSchema.nullable().describe("Null if LINE cannot be asked"),
  ownerCode: z
    .string()
    .describe("Whoever sends this to the account gets the test messages. It then works for nobody else"),
  isOwnerLinked: z.boolean(),
});
const viewSchema = z.object({ account: accountSchema.nullable() });

export type LineView = z.output<typeof viewSchema>;

async function view(app: App, storeId: string): Promise<LineView> {
  const store = await getStore(app, storeId);
  if (!store.chat) return { account: null };
  const { handle, monthlyBudget, messageCost, ownerAddress } = store.chat;
  const addFriendUrl = `https://line.me/R/ti/p/${encodeURIComponent(handle)}`;
  const account = {
    basicId: handle,
    addFriendUrl,
    qr: qrCodeOf(addFriendUrl),
    webhookUrl: webhookUrlOf(store),
    monthlyBudget,
    messageCost,
    messagesThisMonth: await unitsUsed(app.db, store, line, app.clock.now()),
    quota: await readQuota(app, store).catch(() => null),
    ownerCode: ownerCodeOf(store),
    isOwnerLinked: ownerAddress !== null,
  };
  return { account };
}

const PATH = "/v1/store/line";
const WEBHOOK_BODY_LIMIT = 1024 * 1024;
const config = { access: "owner" } as const;
const response = { 200: viewSchema };

export function addLineRoutes(api: Api, app: App): void {
  // A mistyped variable stops the start, and not the first message.
  standInUrl(app);

  api.get(PATH, { config, schema: { summary: "The LINE account and its quota", response } }, ({ store }) =>
    view(app, store.id),
  );

  api.put(
    PATH,
    { config, schema: { summary: "Connect a LINE Official Account", body: credentialsSchema, response } },
    async ({ store, body }) => {
      await connectAccount(app, store, body);
      await pauseIfDeaf(app, store.id);
      return view(app, store.id);
    },
  );

  api.patch(
    PATH,
    { config, schema: { summary: "Change LINE's budget or price", body: spendingSchema.partial(), response } },
    ({ store, body }) => setSpending(app, store.id, body).then(() => view(app, store.id)),
  );

  api.delete(PATH, { config, schema: { summary: "Disconnect LINE", response } }, ({ store }) =>
    disconnectAccount(app, store.id).then(() => view(app, store.id)),
  );

  api.register(async (webhooks: Api) => {
    // The signature is of the body as it came.
    webhooks.removeAllContentTypeParsers();
    webhooks.addContentTypeParser("*", { parseAs: "string" }, (_request, body, done) => done(null, body));
    const schema = { params: z.object({ storeId: z.uuid() }) };
    webhooks.post(
      webhookPath(":storeId"),
      { config: { access: "public" }, bodyLimit: WEBHOOK_BODY_LIMIT, schema },
      async ({ params, headers, body }) => {
        const store = await getStore(app, params.storeId);
        const events = await readDelivery(app, store, String(body), String(headers["x-line-signature"]));
        for (const event of events) await receiveChatEvent(app, store, event);
        if (events.length > 0) await wakeSending(app, store.id);
        return {};
      },
    );
  });
}
