import type { ReactNode } from "react";
import type { ModelKind } from "../../../model/store-model.js";
import type { StoreView } from "../../../reports/store-overview.js";
import { LONGEST, RANGES } from "../../../stores/setting-limits.js";
import { Field, Select } from "../../shared/field.js";
import { useWords } from "../../shared/language.js";
import type { Entries } from "../parts/entries.js";
import { NumberField, TextArea } from "../parts/fields.js";
import { Form } from "../parts/form.js";
import { Card } from "../parts/page.js";
import { saveSettings } from "../parts/server.js";
import { RULES } from "./settings.words.js";

function saveCourtesy(entries: Entries): Promise<unknown> {
  return saveSettings({
    capDays: entries.number("cap"),
    holdoutPercent: entries.number("holdout"),
    footer: entries.optional("footer"),
    consentWording: entries.optional("consent"),
  });
}

function saveForecasts(entries: Entries): Promise<unknown> {
  return saveSettings({
    usualCycleDays: entries.optionalNumber("cycle"),
    leadDays: entries.number("lead"),
    model: entries.text<ModelKind>("model"),
  });
}

export function Rules({ store: { settings, consentWording } }: { store: StoreView }): ReactNode {
  const t = useWords(RULES);
  return (
    <div className="columns">
      <Card title={t("courtesy")}>
        <Form onSubmit={saveCourtesy}>
          <div className="pairs">
            <NumberField
              label={t("cap")}
              hint={t("capHint")}
              name="cap"
              initial={settings.capDays}
              {...RANGES.capDays}
              required
            />
            <NumberField
              label={t("holdout")}
              hint={t("holdoutHint")}
              name="holdout"
              initial={settings.holdoutPercent}
              {...RANGES.holdoutPercent}
              required
            />
          </div>
          <p className="muted">
            <small>{t("holdoutChange")}</small>
          </p>
          <Field
            label={t("footer")}
            hint={t("footerHint")}
            name="footer"
            defaultValue={settings.footer ?? ""}
            maxLength={LONGEST.footer}
          />
          <TextArea
            label={t("consent")}
            hint={t("consentHint")}
            name="consent"
            defaultValue={settings.consentWording ?? ""}
            placeholder={consentWording}
            maxLength={LONGEST.consentWording}
            rows={8}
          />
        </Form>
      </Card>
      <Card title={t("forecasts")}>
        <Form onSubmit={saveForecasts}>
          <div className="pairs">
            <NumberField
              label={t("cycle")}
              hint={t("cycleHint")}
              name="cycle"
              initial={settings.usualCycleDays}
              {...RANGES.usualCycleDays}
              step="any"
            />
            <NumberField
              label={t("lead")}
              hint={t("leadHint")}
              name="lead"
              initial={settings.leadDays}
              {...RANGES.leadDays}
              required
            />
          </div>
          <Select
            label={t("model")}
            name="model"
            options={{ default: t("default"), classic: t("classic") }}
            defaultValue={settings.model}
          />
        </Form>
      </Card>
    </div>
  );
}
