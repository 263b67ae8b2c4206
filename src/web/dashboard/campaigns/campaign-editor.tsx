import { type ReactNode, useRef, useState } from "react";
import { STANDARD_TEXTS } from "../../../campaigns/standard-texts.js";
import type { StoreView } from "../../../reports/store-overview.js";
import type { Campaign, CampaignSettings, Placeholder } from "../../../stores/campaign-settings.js";
import { LONGEST } from "../../../stores/setting-limits.js";
import { Checkbox } from "../../shared/field.js";
import { useWords } from "../../shared/language.js";
import type { Entries } from "../parts/entries.js";
import { TextArea } from "../parts/fields.js";
import { Form } from "../parts/form.js";
import { Page } from "../parts/page.js";
import { saveSettings } from "../parts/server.js";
import { PAGES } from "../parts/shop.words.js";
import { OfferFields, offerOf } from "../parts/shop-fields.js";
import { TEXT_KINDS } from "../parts/texts.words.js";
import { BLANKS, EDITOR, PURPOSES } from "./campaigns.words.js";
import { Forecast, Handset, usePreview } from "./preview.js";

function MessageField({ initial, standard }: { initial: string; standard: string }): ReactNode {
  const t = useWords(EDITOR);
  const blanks = useWords(BLANKS);
  const area = useRef<HTMLTextAreaElement>(null);

  function insert(blank: Placeholder): void {
    area.current?.focus();
    // Unlike setting the value, this counts as typing: the form hears of it, and it can be undone.
    document.execCommand("insertText", false, `{{${blank}}}`);
  }

  return (
    <>
      <TextArea
        ref={area}
        label={t("message")}
        hint={t("messageHint")}
        name="template"
        defaultValue={initial}
        placeholder={standard}
        maxLength={LONGEST.template}
        rows={3}
      />
      <div className="row">
        {(Object.keys(BLANKS) as Placeholder[]).map((blank) => (
          <button key={blank} type="button" className="chip" onClick={() => insert(blank)}>
            + {blanks(blank)}
          </button>
        ))}
      </div>
    </>
  );
}

export function CampaignEditor({ store, campaign }: { store: StoreView; campaign: Campaign }): ReactNode {
  const t = useWords(EDITOR);
  const { campaigns, currency, language } = store.settings;
  const saved = campaigns[campaign];
  const standard = STANDARD_TEXTS[language].campaigns[campaign];
  const [draft, setDraft] = useState(saved);
  const preview = usePreview(campaign, draft);

  function read(entries: Entries): CampaignSettings {
    const template = entries.optional("template");
    return {
      on: entries.has("on"),
      template: template === standard ? null : template,
      offer: offerOf(entries, currency),
    };
  }

  return (
    <Page
      title={useWords(TEXT_KINDS)(campaign)}
      above={{ href: "/campaigns", label: useWords(PAGES)("campaigns") }}
      lead={useWords(PURPOSES)(campaign)}
    >
      <div className="editor">
        <Handset preview={preview} language={language} />
        <div className="card">
          <Form
            onChange={(entries) => setDraft(read(entries))}
            onSubmit={(entries) => saveSettings({ campaigns: { [campaign]: read(entries) } })}
          >
            <MessageField initial={saved.template ?? standard} standard={standard} />
            <OfferFields offer={saved.offer} currency={currency} />
            <small>{t("offerHint")}</small>
            <Checkbox label={t("switch")} name="on" role="switch" defaultChecked={saved.on} />
          </Form>
        </div>
        {preview.data && <Forecast {...preview.data} />}
      </div>
    </Page>
  );
}
