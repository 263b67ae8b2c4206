import { addresseeOf, type Contact } from "../messaging/addressee.js";
import { composeText } from "../messaging/compose.js";
import { type Day, MS_PER_DAY } from "../model/day.js";
import { type Campaign, PLACEHOLDER_PATTERN, type Placeholder } from "../stores/campaign-settings.js";
import type { Store } from "../stores/store.js";
import { type Balance, cardOf, stampsToReward } from "../visits/card.js";
import { newOfferCode, SAMPLE_CODE } from "../visits/offers.js";
import { STANDARD_TEXTS } from "./standard-texts.js";

export interface Draft {
  body: string;
  channel: string;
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
  const { channel } = addresseeOf(store, recipient);
  return { body, channel: channel.name, segments: channel.unitsOf(body), offer: isReal ? offer : null };
}

export interface Recipient extends Contact, Balance {
  name: string | null;
}

export function campaignText(
  store: Store,
  campaign: Campaign,
  recipient: Recipient,
  offer: { description: string; code: string; lastDay: Day } | null,
): string {
  const wording = STANDARD_TEXTS[store.settings.language];
  const { card, campaigns, footer, language } = store.settings;
  const stampsLeft = stampsToReward(cardOf(store, recipient));
  const standard = campaign === "reward" && stampsLeft === 0 ? wording.rewardWaiting : wording.campaigns[campaign];
  const values: Record<Placeholder, string> = {
    name: recipient.name ?? wording.nameless,
    store: store.name,
    reward: card.reward ?? wording.reward,
    stampsLeft: String(stampsLeft),
  };
  // One pass, so that what is filled in is never read as a placeholder.
  const message = (campaigns[campaign].template ?? standard).replace(
    PLACEHOLDER_PATTERN,
    (_, name: Placeholder) => values[name],
  );
  const shortDate = (day: Day): string =>
    new Date(day * MS_PER_DAY).toLocaleDateString(language, { month: "short", day: "numeric", timeZone: "UTC" });
  const offerLine = offer && wording.offer(offer.description, offer.code, shortDate(offer.lastDay));
  return composeText(store, [message, offerLine, footer], addresseeOf(store, recipient));
}
