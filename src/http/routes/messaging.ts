import { z } from "zod";
import { CHANNELS, channelNamed, DEFAULT_CHANNEL } from "../../messaging/channels/index.js";
import { checkSchema, examineStore, fixFinding, setLive, whyDeaf } from "../../messaging/doctor.js";
import { decideReply, ownerDecisionField } from "../../messaging/inbox/doubtful-replies.js";
import {
  listMessages,
  listPlannedTexts,
  listReplies,
  messageSchema,
  plannedTextSchema,
  replySchema,
  viewMessage,
  viewReply,
} from "../../messaging/outbox.js";
import { PAUSED_BY_OWNER, pauseTexts, resumeTexts } from "../../messaging/pause.js";
import { checkTestText, testProgressSchema } from "../../messaging/test-progress.js";
import { sendTestText } from "../../messaging/test-text.js";
import type { App } from "../../platform/app.js";
import { Refusal } from "../../platform/errors.js";
import { line } from "../../platform/fields.js";
import { campaignPreviewSchema, previewCampaign } from "../../reports/campaign-preview.js";
import { storeViewSchema, viewStore } from "../../reports/store-overview.js";
import { CAMPAIGNS, campaignSchema } from "../../stores/campaign-settings.js";
import { type Api, limitField } from "../api.js";

const config = { access: "owner" } as const;
const staff = { access: "staff" } as const;
const response = { 200: storeViewSchema };
const onChannel = z.object({ channel: z.enum(CHANNELS.map(({ name }) => name)).default(DEFAULT_CHANNEL.name) });
const page = z.object({ limit: limitField });

export function addMessagingRoutes(api: Api, app: App): void {
  api.get(
    "/v1/store/doctor",
    {
      config,
      schema: { summary: "What stands between the store and going live", response: { 200: z.array(checkSchema) } },
    },
    ({ store }) => examineStore(app, store),
  );

  api.post(
    "/v1/store/doctor/fix",
    {
      config,
      schema: {
        summary: "Set right, at the provider, a finding that has canFix, and examine the store again",
        body: z.strictObject({ ...onChannel.shape, code: checkSchema.shape.code }),
        response: { 200: z.array(checkSchema) },
      },
    },
    async ({ store, body }) => {
      await fixFinding(app, store, channelNamed(body.channel), body.code);
      return examineStore(app, store);
    },
  );

  api.put(
    "/v1/store/live",
    {
      config,
      schema: { summary: "Go live, or back to previews", body: z.strictObject({ live: z.boolean() }), response },
    },
    async ({ store, body }) => {
      await setLive(app, store, body.live);
      return viewStore(app, store.id);
    },
  );

  api.put(
    "/v1/store/paused",
    {
      config,
      schema: { summary: "Pause or resume all texts", body: z.strictObject({ paused: z.boolean() }), response },
    },
    async ({ store, body }) => {
      const fault = body.paused ? null : await whyDeaf(app, store);
      if (fault) throw new Refusal(`The texts cannot resume yet. ${fault}`, "conflict", "not-ready");
      await (body.paused ? pauseTexts(app, store.id, PAUSED_BY_OWNER) : resumeTexts(app, store.id));
      return viewStore(app, store.id);
    },
  );

  api.post(
    "/v1/store/test-text",
    { config, schema: { summary: "Text the owner now", querystring: onChannel, response: { 200: messageSchema } } },
    async ({ store, query }) =>
      viewMessage(store, await sendTestText(app, store.id, channelNamed(query.channel)), null),
  );

  api.post(
    "/v1/store/test-text/check",
    {
      config,
      schema: {
        summary: "Ask the provider for the latest test's status, and for a reply to it",
        querystring: onChannel,
        response: { 200: testProgressSchema },
      },
    },
    ({ store, query }) => checkTestText(app, store, channelNamed(query.channel)),
  );

  const querystring = page.extend({ status: messageSchema.shape.status.optional(), after: z.uuid().optional() });
  api.get(
    "/v1/messages",
    {
      config: staff,
      schema: { summary: "The outbox, newest first", querystring, response: { 200: z.array(messageSchema) } },
    },
    ({ store, query }) => listMessages(app.db, store, query),
  );

  api.get(
    "/v1/messages/planned",
    {
      config: staff,
      schema: {
        summary: "The texts that are about to go",
        querystring: page,
        response: { 200: z.array(plannedTextSchema) },
      },
    },
    ({ store, query }) => listPlannedTexts(app.db, store, query.limit),
  );

  api.get(
    "/v1/replies",
    {
      config: staff,
      schema: {
        summary: "What customers wrote back, newest first",
        querystring: page.extend({
          undecided: z.stringbool().optional().describe("Only the doubtful ones that wait for the owner"),
        }),
        response: { 200: z.array(replySchema) },
      },
    },
    ({ store, query }) => listReplies(app.db, store, query),
  );

  api.post(
    "/v1/replies/:id/decision",
    {
      config,
      schema: {
        summary: "Say whether a doubtful reply is a request to stop",
        params: z.object({ id: line(100) }),
        body: z.strictObject({ decision: ownerDecisionField }),
        response: { 200: replySchema },
      },
    },
    async ({ store, params, body }) => viewReply(store, await decideReply(app, store, params.id, body.decision)),
  );
}

export function addCampaignRoutes(api: Api, app: App): void {
  api.post(
    "/v1/campaigns/:campaign/preview",
    {
      config: { access: "owner" },
      schema: {
        summary: "See a campaign's text, recipients and cost with these changes, before saving them in the settings",
        params: z.object({ campaign: z.enum(CAMPAIGNS) }),
        body: campaignSchema.partial(),
        response: { 200: campaignPreviewSchema },
      },
    },
    ({ store, params, body }) => previewCampaign(app, store, params.campaign, body),
  );
}
