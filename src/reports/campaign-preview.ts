import { SegmentedMessage } from "sms-segments-calculator";
import { z } from "zod";
import { isHeldOut } from "../campaigns/holdout.js";
import { planText } from "../campaigns/planner.js";
import { draftText } from "../campaigns/wording.js";
import { loadLabels } from "../customers/label.js";
import { customerPages } from "../customers/paging.js";
import { assess } from "../forecast/assess.js";
import { loadFacts } from "../forecast/facts.js";
import { anyoneOn } from "../messaging/addressee.js";
import { channelNamed, channelsInUse } from "../messaging/channels/index.js";
import { costOf } from "../messaging/cost.js";
import { MS_PER_DAY } from "../model/day.js";
import type { App } from "../platform/app.js";
import { type Db, idRow, selectRows, sql } from "../platform/database/sql.js";
import { formatInstant } from "../platform/local-time.js";
import type { Campaign, CampaignSettings } from "../stores/campaign-settings.js";
import { changedSettings } from "../stores/settings.js";
import type { Store } from "../stores/store.js";
import { termsIndexAt } from "../stores/terms.js";
import { addStamps } from "../visits/card.js";
import { getOrMakeSummary, type SummaryKind } from "./summaries.js";

const DAYS_AHEAD = 28;
const MOST_EXAMINED = 500;
const MOST_LISTED = 50;

export const campaignPreviewSchema = z.object({
  sample: z.object({
    body: z.string(),
    channel: z.string(),
    segments: z.int(),
    costlyCharacters: z
      .array(z.string())
      .describe("Those outside the SMS alphabet, which cut a segment to 70 characters"),
  }),
  days: z.int(),
  texts: z.int().describe("Planned for the coming days as things stand; a visit cancels its customer's text"),
  heldOut: z.int(),
  segments: z.int().describe("Of those that go by SMS"),
  currency: z.string(),
  smsCost: z.number().nullable().describe("Of all the texts, each at its channel's price"),
  mostOfferCost: z.number().describe("If every code were redeemed"),
  isEstimate: z.boolean().describe("True in a large store, where a sample of the customers is scaled up"),
  recipients: z.array(z.object({ customerId: z.int(), to: z.string(), at: z.string() })),
});

export type CampaignPreview = z.output<typeof campaignPreviewSchema>;

/** Of the customers who agreed to texts, how many there are, and a sample spread evenly from the oldest to the newest. */
export const CONSENTING_SAMPLE: SummaryKind<{ ids: number[]; total: number }> = {
  name: "consenting sample",
  async make(db: Db, store: Store): Promise<{ ids: number[]; total: number }> {
    const all: number[] = [];
    for await (const page of customerPages(db, store.id)) {
      const consenting = await selectRows(
        db,
        idRow,
        sql`SELECT id FROM unnest(${page}::int[]) c(id) WHERE (SELECT coalesce("consentAt", "chatConsentAt") IS NOT NULL FROM "Customer" WHERE id = c.id)`,
      );
      all.push(...consenting.map(({ id }) => id));
    }
    const length = Math.min(all.length, MOST_EXAMINED);
    return { ids: Array.from({ length }, (_, n) => all[Math.floor((n * all.length) / length)]), total: all.length };
  },
};

/** What a campaign would say, to whom and at what cost, if it were switched on with these changes. Stores nothing. */
export async function previewCampaign(
  app: App,
  stored: Store,
  campaign: Campaign,
  change: Partial<CampaignSettings>,
): Promise<CampaignPreview> {
  const settings = changedSettings(
    stored.settings,
    { campaigns: { [campaign]: { ...change, on: true } } },
    stored.country,
  );
  const store = stored.with({ settings });
  const now = app.clock.now();
  const { ids, total } = await getOrMakeSummary(app, stored, CONSENTING_SAMPLE);
  const scale = ids.length > 0 ? total / ids.length : 1;
  const customers = await loadFacts(app.db, ids);
  const planned = customers.flatMap((facts) => {
    const assessment = assess(store, facts, now);
    const plan = assessment && planText(assessment).plan;
    return plan?.campaign === campaign && plan.at < now + DAYS_AHEAD * MS_PER_DAY ? [{ facts, at: plan.at }] : [];
  });
  const texted = planned.filter(({ facts }) => !isHeldOut(store, facts.id)).sort((a, b) => a.at - b.at);
  const drafts = texted.map(({ facts, at }) => draftText(store, campaign, facts, store.dayAt(at), false));
  const anyone = {
    ...anyoneOn(store, channelsInUse(store)[0]),
    name: null,
    stampsEarned: addStamps([], termsIndexAt(store), settings.card.size - 1),
    rewardsRedeemed: 0,
  };
  const sample = drafts[0] ?? draftText(store, campaign, anyone, store.dayAt(now), false);
  const bySms = drafts.filter(({ channel }) => channelNamed(channel).unit === "segments");
  const segments = Math.round(scale * bySms.reduce((sum, draft) => sum + draft.segments, 0));
  const cost = costOf(store, drafts);
  const texts = Math.round(scale * texted.length);
  const listed = texted.slice(0, MOST_LISTED);
  const labels = await loadLabels(
    app.db,
    listed.map(({ facts }) => facts.id),
  );
  return {
    sample: { ...sample, costlyCharacters: [...new Set(new SegmentedMessage(sample.body).getNonGsmCharacters())] },
    days: DAYS_AHEAD,
    texts,
    heldOut: Math.round(scale * (planned.length - texted.length)),
    segments,
    currency: settings.currency,
    smsCost: cost === null ? null : cost * scale,
    mostOfferCost: texts * (settings.campaigns[campaign].offer?.cost ?? 0),
    isEstimate: scale > 1,
    recipients: listed.map(({ facts: { id }, at }) => ({
      customerId: id,
      to: labels.get(id) ?? "",
      at: formatInstant(at, store.zone),
    })),
  };
}
