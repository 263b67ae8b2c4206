import { z } from "zod";
import { campaignPreviewSchema, previewCampaign } from "../../campaigns/preview.js";
import type { App } from "../../platform/app.js";
import { CAMPAIGNS, campaignSchema } from "../../stores/campaign-settings.js";
import type { Api } from "../api.js";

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
