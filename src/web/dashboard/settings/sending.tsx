import { type ReactNode, useState } from "react";
import type { MessageView } from "../../../messaging/outbox.js";
import type { StoreView } from "../../../reports/store-overview.js";
import { LONGEST, RANGES } from "../../../stores/setting-limits.js";
import { Field } from "../../shared/field.js";
import { useWords } from "../../shared/language.js";
import { Notice } from "../../shared/notice.js";
import { FormButton } from "../parts/dialog-button.js";
import type { Entries } from "../parts/entries.js";
import { MoneyField, NumberField } from "../parts/fields.js";
import { Form } from "../parts/form.js";
import { useFormat } from "../parts/format.js";
import { Card } from "../parts/page.js";
import { call, saveSettings } from "../parts/server.js";
import { TextMessage } from "../parts/text-message.js";
import { FINDINGS } from "./findings.words.js";
import { LIVE } from "./going-live.words.js";
import { EMAIL } from "./settings.words.js";

export function TwilioAccount({ sender, settings, lostSecrets }: StoreView): ReactNode {
  const t = useWords(LIVE);
  const email = useWords(EMAIL);
  const finding = useWords(FINDINGS);
  const [test, setTest] = useState<MessageView>();

  function saveSender(entries: Entries): Promise<unknown> {
    const [accountSid, authToken, from] = ["sid", "token", "from"].map((name) => entries.text(name));
    return call("PUT", "/v1/store/sender", {
      accountSid,
      authToken,
      from,
      apiKeySid: entries.optional("key"),
      webhookSecret: entries.optional("signing"),
      segmentsPerMinute: sender?.segmentsPerMinute,
    });
  }

  async function sendTest(entries: Entries): Promise<void> {
    await saveSettings({ ownerPhone: entries.text("phone") });
    setTest(await call<MessageView>("POST", "/v1/store/test-text"));
  }

  return (
    <Card title="Twilio" note={sender ? t("sendsFrom", { from: sender.from }) : t("twilioNote")}>
      {lostSecrets.includes("sender") && <Notice tone="bad">{finding("token-lost")}</Notice>}
      <div className="row">
        <FormButton
          title={t(sender ? "changeAccount" : "addAccount")}
          tone={sender ? "plain" : "primary"}
          onSubmit={saveSender}
        >
          <Field
            label="Account SID"
            hint={t("sidHint")}
            name="sid"
            defaultValue={sender?.accountSid}
            pattern="\s*AC[0-9a-fA-F]{32}\s*"
            autoComplete="off"
            required
          />
          <Field
            label="Auth Token"
            hint={email("secretHint")}
            name="token"
            type="password"
            autoComplete="new-password"
            maxLength={128}
            required
          />
          <Field
            label={t("from")}
            hint={t("fromHint")}
            name="from"
            defaultValue={sender?.from}
            maxLength={40}
            required
          />
          <details open={Boolean(sender?.apiKeySid || sender?.hasWebhookSecret)}>
            <summary>{t("moreKeys")}</summary>
            <div className="stack">
              <Field
                label={t("apiKey")}
                hint={t("apiKeyHint")}
                name="key"
                defaultValue={sender?.apiKeySid ?? ""}
                pattern="\s*SK[0-9a-fA-F]{32}\s*"
                autoComplete="off"
              />
              <Field
                label={t("webhookSecret")}
                hint={t("webhookSecretHint")}
                name="signing"
                type="password"
                autoComplete="new-password"
                maxLength={128}
              />
            </div>
          </details>
        </FormButton>
        {sender && (
          <FormButton title={t("test")} submit={t("sendNow")} onSubmit={sendTest}>
            <Field
              label={email("phone")}
              hint={t("testHint")}
              name="phone"
              type="tel"
              defaultValue={settings.ownerPhone ?? ""}
              maxLength={LONGEST.ownerPhone}
              required
            />
          </FormButton>
        )}
      </div>
      {test && <TextMessage {...test} />}
    </Card>
  );
}

export function Budget({
  settings: { monthlyBudget, segmentCost, currency },
  segmentsThisMonth,
}: StoreView): ReactNode {
  const t = useWords(LIVE);
  const format = useFormat();
  const save = (entries: Entries): Promise<unknown> =>
    saveSettings({ monthlyBudget: entries.optionalNumber("budget"), segmentCost: entries.money("price", currency) });
  return (
    <Card title={t("budget")} note={t("budgetNote")}>
      {monthlyBudget !== null && (
        <div className="stack tight">
          <progress value={segmentsThisMonth} max={Math.max(1, monthlyBudget)} aria-label={t("budget")} />
          <small>
            {t("used", { used: segmentsThisMonth, budget: monthlyBudget })}{" "}
            {segmentCost !== null && t("atMost", { cost: format.money(monthlyBudget * segmentCost) })}
          </small>
        </div>
      )}
      <Form onSubmit={save}>
        <div className="pairs">
          <NumberField label={t("segments")} name="budget" initial={monthlyBudget} {...RANGES.monthlyBudget} />
          <MoneyField label={t("price")} name="price" currency={currency} initial={segmentCost} step="any" />
        </div>
      </Form>
    </Card>
  );
}
