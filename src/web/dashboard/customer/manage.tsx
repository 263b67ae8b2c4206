import type { ReactNode } from "react";
import { useLocation } from "wouter";
import type { Profile } from "../../../customers/profile/profile.js";
import { Checkbox, Field } from "../../shared/field.js";
import { useWords } from "../../shared/language.js";
import { FormButton } from "../parts/dialog-button.js";
import { Card } from "../parts/page.js";
import { call } from "../parts/server.js";
import { MANAGE } from "./manage.words.js";
import { MergeButton } from "./merge.js";

export function Manage({ id, name, label, left }: Profile): ReactNode {
  const t = useWords(MANAGE);
  const [, navigate] = useLocation();
  const path = `/v1/customers/${id}`;
  const change = (fields: object): Promise<Profile> => call("PATCH", path, fields);
  const membership = t(left ? "rejoin" : "end");

  async function erase(): Promise<void> {
    await call("DELETE", path);
    navigate("/customers", { replace: true });
  }

  return (
    <Card title={t("title")}>
      <div className="row">
        <FormButton title={t("rename")} onSubmit={(form) => change({ name: form.optional("name") })}>
          <Field label={t("name")} name="name" defaultValue={name ?? ""} maxLength={60} autoComplete="off" />
        </FormButton>
        <FormButton
          title={t("renumber")}
          onSubmit={(form) => change({ phone: form.text("phone"), smsConsent: form.has("consent") })}
        >
          <Field label={t("phone")} name="phone" type="tel" maxLength={40} autoComplete="off" required />
          <Checkbox label={t("consent")} hint={t("consentHint")} name="consent" />
        </FormButton>
        <FormButton
          title={t("release")}
          submit={t("release")}
          onSubmit={(form) => change({ release: form.text("release") })}
        >
          <Field
            label={t("releasedNumber")}
            hint={t("releaseHint")}
            name="release"
            type="tel"
            maxLength={40}
            autoComplete="off"
            required
          />
        </FormButton>
        <MergeButton id={id} label={label} />
        <FormButton title={membership} submit={membership} onSubmit={() => change({ left: !left })}>
          <p>{t(left ? "rejoinHint" : "endHint")}</p>
        </FormButton>
        <a className="button" href={`${path}/export`} download>
          {t("export")}
        </a>
        <FormButton
          label={t("erase")}
          title={t("eraseWho", { name: label })}
          tone="danger"
          submit={t("eraseForGood")}
          onSubmit={erase}
        >
          <p>{t("eraseHint")}</p>
        </FormButton>
      </div>
    </Card>
  );
}
