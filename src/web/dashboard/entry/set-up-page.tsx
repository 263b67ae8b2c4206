import { type ReactNode, useState } from "react";
import { currencyOf } from "../../../platform/money.js";
import type { NewStore } from "../../../stores/create-store.js";
import { Select } from "../../shared/field.js";
import { useLanguage, useWords } from "../../shared/language.js";
import type { Entries } from "../parts/entries.js";
import { Form } from "../parts/form.js";
import { Card, Page } from "../parts/page.js";
import { CardFields, OfferFields, offerOf, ShopFields, shopSettingsOf } from "../parts/shop-fields.js";
import { OwnerFields, ownerOf } from "./account-fields.js";
import { enter } from "./enter.js";
import { ENTRY } from "./entry.words.js";
import { forgetSetUpLink, keepSetUpLink } from "./kept-link.js";
import { countryOptions, deviceZone, likelyCountry, zoneOptions } from "./place.js";

function storeOf(entries: Entries, currency: string): NewStore {
  // The offer goes to those who are late, not to those who were about to come anyway.
  const campaigns = { overdue: { offer: offerOf(entries, currency) } };
  return {
    name: entries.text("name"),
    zone: entries.text("zone"),
    country: entries.text("country"),
    settings: { ...shopSettingsOf(entries, currency), currency, campaigns },
  };
}

function PlaceFields({ country, onCountry }: { country: string; onCountry: (code: string) => void }): ReactNode {
  const t = useWords(ENTRY);
  const language = useLanguage();
  const zones = zoneOptions(country, language);
  const [only, second] = Object.keys(zones);
  // A wrong zone would send texts at the wrong hours, so it is never guessed.
  const zone = deviceZone() in zones ? deviceZone() : second ? "" : only;
  return (
    <>
      <Select
        label={t("country")}
        name="country"
        options={countryOptions(language)}
        value={country}
        onChange={({ target }) => onCountry(target.value)}
      />
      <Select
        key={country}
        label={t("zone")}
        hint={t("placeHint")}
        name="zone"
        options={zone ? zones : { "": "", ...zones }}
        defaultValue={zone}
        required
      />
    </>
  );
}

export default function SetUpPage({ token }: { token: string }): ReactNode {
  const t = useWords(ENTRY);
  const language = useLanguage();
  const [country, setCountry] = useState(likelyCountry);
  const currency = currencyOf(country);

  function openDemo(): Promise<never> {
    keepSetUpLink(token);
    return enter("/v1/setup/demo", { token, language });
  }

  function openShop(entries: Entries): Promise<never> {
    forgetSetUpLink();
    return enter("/v1/setup", { token, store: storeOf(entries, currency), owner: ownerOf(entries) });
  }

  return (
    <Page title={t("welcome")} lead={t("welcomeLead")}>
      <div className="ticket">
        <Form onSubmit={openDemo} submit={t("openDemo")} tone="plain">
          <p>{t("demoHint")}</p>
        </Form>
      </div>
      <div className="steps">
        <Form onSubmit={openShop} submit={t("setUp")}>
          <Card title={t("yourShop")}>
            <ShopFields trade={null} language={language} />
            <PlaceFields country={country} onCountry={setCountry} />
          </Card>
          <Card title={t("yourCard")} note={t("yourCardNote")}>
            <CardFields card={{ size: 10, reward: null }} currency={currency} typicalSpend={null} marginPercent={50} />
          </Card>
          <Card title={t("firstOffer")} note={t("firstOfferNote")}>
            <OfferFields offer={null} currency={currency} />
          </Card>
          <Card title={t("you")}>
            <OwnerFields />
          </Card>
          <p className="muted">{t("nothingGoes")}</p>
        </Form>
      </div>
    </Page>
  );
}
