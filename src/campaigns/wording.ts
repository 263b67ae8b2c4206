import { campaignText, countSegments, type Recipient } from "../messaging/compose.js";
import type { Day } from "../model/day.js";
import type { Campaign } from "../stores/campaign-settings.js";
import type { Store } from "../stores/store.js";
import { newOfferCode, SAMPLE_CODE } from "../visits/offers.js";

export interface Draft {
  body: string;
  segments: number;
  offer: { description: string; cost: number; code: string; lastDay: Day } | null;
}

/** A campaign's text for one customer on one day. Only a real one carries a code that can be redeemed. */
export function draftText(store: Store, campaign: Campaign, recipient: Recipient, day: Day, isReal: boolean): Draft {
  const terms = store.settings.campaigns[campaign].offer;
  const offer = terms && {
    description: terms.description,
    cost: terms.cost,
    code: isReal ? newOfferCode() : SAMPLE_CODE,
    lastDay: day + terms.validDays,
  };
  const body = campaignText(store, campaign, recipient, offer);
  return { body, segments: countSegments(body), offer: isReal ? offer : null };
}
