import { z } from "zod";
import { line, money, within } from "../platform/fields.js";
import { LONGEST, RANGES } from "./setting-limits.js";

export const CAMPAIGNS = ["return", "overdue", "win-back", "second-visit", "reward"] as const;
export type Campaign = (typeof CAMPAIGNS)[number];

export const PLACEHOLDERS = ["name", "store", "reward", "stampsLeft"] as const;
export type Placeholder = (typeof PLACEHOLDERS)[number];
export const PLACEHOLDER_PATTERN = /\{\{\s*(.*?)\s*\}\}/g;

const template = line(LONGEST.template).superRefine((text, context) => {
  for (const [written, name] of text.matchAll(PLACEHOLDER_PATTERN)) {
    if (PLACEHOLDERS.includes(name as Placeholder)) continue;
    context.addIssue(`${written} is not one of ${PLACEHOLDERS.map((known) => `{{${known}}}`).join(", ")}`);
  }
});

export const campaignSchema = z.strictObject({
  on: z.boolean(),
  template: template.nullable().describe("Null for the standard wording in the store's language"),
  offer: z
    .strictObject({
      description: line(LONGEST.offer),
      cost: money.describe("What one redemption costs the store, in the currency's minor unit"),
      validDays: within(RANGES.offerDays).int().default(14),
    })
    .nullable(),
});

export type CampaignSettings = z.output<typeof campaignSchema>;

export function defaultCampaigns(): Record<Campaign, CampaignSettings> {
  const plain = (on: boolean): CampaignSettings => ({ on, template: null, offer: null });
  return {
    return: plain(true),
    overdue: plain(true),
    "win-back": plain(false),
    "second-visit": plain(false),
    reward: plain(false),
  };
}
