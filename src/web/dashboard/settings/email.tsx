import type { ReactNode } from "react";
import type { StoreView } from "../../../reports/store-overview.js";
import { LONGEST } from "../../../stores/setting-limits.js";
import { Checkbox, Field, Select } from "../../shared/field.js";
import { useWords } from "../../shared/language.js";
import { Notice } from "../../shared/notice.js";
import { ACCOUNT } from "../entry/account.words.js";
import { FormButton } from "../parts/dialog-button.js";
import type { Entries } from "../parts/entries.js";
import { NumberField } from "../parts/fields.js";
import { Form } from "../parts/form.js";
import { Card } from "../parts/page.js";
import { call, saveSettings } from "../parts/server.js";
import { useSession } from "../parts/session.js";
import { PAGES } from "../parts/shop.words.js";
import { FINDINGS } from "./findings.words.js";
import { EMAIL } from "./settings.words.js";
import { useWeekdayOptions, type Weekday } from "./weekdays.js";

const SUBMISSION_PORT = 587;

function saveDigest(entries: Entries): Promise<unknown> {
  return saveSettings({
    digest: { weekday: entries.text<Weekday>("day"), time: entries.text("time") },
    ownerEmail: entries.optional("email"),
    ownerPhone: entries.optional("phone"),
    digestBySms: entries.has("bySms"),
  });
}

function saveServer(entries: Entries): Promise<unknown> {
  return call("PUT", "/v1/store/mail", {
    host: entries.text("host"),
    port: entries.number("port"),
    user: entries.optional("user") ?? undefined,
    password: entries.secret("password") || undefined,
    from: entries.text("from"),
  });
}

function MailServer({ mail, canMail, lostSecrets }: StoreView): ReactNode {
  const t = useWords(EMAIL);
  const finding = useWords(FINDINGS);
  const { demo } = useSession().store;
  const password = useWords(ACCOUNT)("password");
  return (
    <Card title={t("server")} note={mail ? `${mail.from} · ${mail.host}` : t("serverNote")}>
      {lostSecrets.includes("mail") && <Notice tone="bad">{finding("mail-password-lost")}</Notice>}
      {canMail && !demo && (
        <Form onSubmit={() => call("POST", "/v1/digests/current/mail")} submit={t("mailNow")} done={t("mailed")} />
      )}
      <div className="row">
        <FormButton label={t(mail ? "changeServer" : "addServer")} title={t("server")} onSubmit={saveServer}>
          <div className="pairs">
            <Field label={t("host")} name="host" defaultValue={mail?.host} autoCapitalize="none" required />
            <NumberField
              label={t("port")}
              name="port"
              initial={mail?.port ?? SUBMISSION_PORT}
              min={1}
              max={65_535}
              required
            />
          </div>
          <Field label={t("user")} name="user" defaultValue={mail?.user} autoCapitalize="none" autoComplete="off" />
          <Field label={password} hint={t("secretHint")} name="password" type="password" autoComplete="new-password" />
          <Field label={t("from")} name="from" type="email" defaultValue={mail?.from} required />
        </FormButton>
      </div>
    </Card>
  );
}

export function Email({ store }: { store: StoreView }): ReactNode {
  const t = useWords(EMAIL);
  const { digest, ownerEmail, ownerPhone, digestBySms } = store.settings;
  return (
    <div className="columns">
      <Card title={useWords(PAGES)("digest")} note={t("digestNote")}>
        <Form onSubmit={saveDigest}>
          <div className="pairs">
            <Select label={t("day")} name="day" options={useWeekdayOptions("long")} defaultValue={digest.weekday} />
            <Field label={t("time")} name="time" type="time" defaultValue={digest.time} required />
          </div>
          <Field label={t("email")} hint={t("emailHint")} name="email" type="email" defaultValue={ownerEmail ?? ""} />
          <Field
            label={t("phone")}
            name="phone"
            type="tel"
            defaultValue={ownerPhone ?? ""}
            maxLength={LONGEST.ownerPhone}
          />
          <Checkbox label={t("bySms")} hint={t("bySmsHint")} name="bySms" role="switch" defaultChecked={digestBySms} />
        </Form>
      </Card>
      <MailServer {...store} />
    </div>
  );
}
