import type { ReactNode } from "react";
import type { Trade } from "../../../model/presets.js";
import type { CampaignSettings } from "../../../stores/campaign-settings.js";
import { LONGEST, RANGES } from "../../../stores/setting-limits.js";
import type { Language, Settings, SettingsChange } from "../../../stores/settings.js";
import { Field, Select } from "../../shared/field.js";
import { LANGUAGE_NAMES, useWords } from "../../shared/language.js";
import { optionsOf } from "../../shared/words.js";
import type { Entries } from "./entries.js";
import { Choices, MoneyField, NumberField } from "./fields.js";
import { SHOP_FACTS, TRADES } from "./shop.words.js";

export function ShopFields({
  name,
  trade,
  language,
}: { name?: string } & Pick<Settings, "trade" | "language">): ReactNode {
  const t = useWords(SHOP_FACTS);
  const trades = optionsOf(TRADES, useWords(TRADES));
  return (
    <>
      <Field label={t("name")} hint={t("nameHint")} name="name" defaultValue={name} maxLength={60} required />
      <Choices label={t("trade")} name="trade" type="radio" options={trades} initial={trade ? [trade] : []} />
      <Select
        key={language}
        label={t("language")}
        hint={t("languageHint")}
        name="language"
        options={LANGUAGE_NAMES}
        defaultValue={language}
      />
    </>
  );
}

export function CardFields(
  settings: Pick<Settings, "card" | "currency" | "typicalSpend" | "marginPercent">,
): ReactNode {
  const t = useWords(SHOP_FACTS);
  const { card, currency, typicalSpend, marginPercent } = settings;
  return (
    <div className="pairs">
      <NumberField label={t("cardSize")} name="cardSize" initial={card.size} {...RANGES.cardSize} required />
      <Field
        label={t("reward")}
        name="reward"
        defaultValue={card.reward ?? ""}
        placeholder={t("rewardExample")}
        maxLength={LONGEST.reward}
      />
      <MoneyField
        label={t("typicalSpend")}
        hint={t("typicalSpendHint")}
        name="typicalSpend"
        currency={currency}
        initial={typicalSpend}
      />
      <NumberField
        label={t("margin")}
        hint={t("marginHint")}
        name="margin"
        initial={marginPercent}
        {...RANGES.marginPercent}
        step="any"
        required
      />
    </div>
  );
}

/** What ShopFields and CardFields hold. */
export function shopSettingsOf(entries: Entries, currency: string): SettingsChange {
  return {
    trade: entries.text<Trade>("trade"),
    language: entries.text<Language>("language"),
    card: { size: entries.number("cardSize"), reward: entries.optional("reward") },
    typicalSpend: entries.money("typicalSpend", currency),
    marginPercent: entries.number("margin"),
  };
}

const USUAL_OFFER_DAYS = 14;

export function OfferFields({ offer, currency }: { offer: CampaignSettings["offer"]; currency: string }): ReactNode {
  const t = useWords(SHOP_FACTS);
  const { description, cost, validDays = USUAL_OFFER_DAYS } = offer ?? {};
  return (
    <>
      <Field
        label={t("offer")}
        name="offer"
        defaultValue={description}
        placeholder={t("offerExample")}
        maxLength={LONGEST.offer}
      />
      <div className="pairs">
        <MoneyField label={t("offerCost")} name="offerCost" currency={currency} initial={cost} />
        <NumberField label={t("offerDays")} name="offerDays" initial={validDays} {...RANGES.offerDays} required />
      </div>
    </>
  );
}

export function offerOf(entries: Entries, currency: string): CampaignSettings["offer"] {
  const description = entries.optional("offer");
  if (!description) return null;
  return {
    description,
    cost: Math.round(entries.money("offerCost", currency) ?? 0),
    validDays: entries.optionalNumber("offerDays") ?? USUAL_OFFER_DAYS,
  };
}
