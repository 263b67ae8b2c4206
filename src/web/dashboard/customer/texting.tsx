import { CalendarCheck } from "lucide-react";
import type { ReactNode } from "react";
import type { Profile } from "../../../customers/profile/profile.js";
import { Field } from "../../shared/field.js";
import { useWords } from "../../shared/language.js";
import { Notice } from "../../shared/notice.js";
import { FormButton } from "../parts/dialog-button.js";
import { useFormat } from "../parts/format.js";
import { Card } from "../parts/page.js";
import { call } from "../parts/server.js";
import { TEXT_KINDS, TEXT_REASONS, type TextReason } from "../parts/texts.words.js";
import { CUSTOMER } from "./customer.words.js";

function Reasons({ whyNot }: Profile["texting"]): ReactNode {
  const kinds = useWords(TEXT_KINDS);
  const reasons = useWords(TEXT_REASONS);
  const telling = whyNot.filter(({ code }) => code !== "campaign-off");
  if (telling.length > 1 && telling.every(({ code }) => code === telling[0].code)) {
    return <p>{reasons(telling[0].code as TextReason)}</p>;
  }
  return telling.map(({ campaign, code }) => (
    <p key={campaign} className="list-main">
      <small>{kinds(campaign)}</small>
      {reasons(code as TextReason)}
    </p>
  ));
}

export function Texting({ id, texting, booking }: Profile): ReactNode {
  const t = useWords(CUSTOMER);
  const kinds = useWords(TEXT_KINDS);
  const format = useFormat();
  const { next, heldOut, paused } = texting;
  const plan = next && t("nextText", { campaign: kinds(next.campaign), time: format.dateTime(next.at) });
  return (
    <Card title={t("texts")} note={plan ? undefined : t("noText")}>
      {heldOut && <Notice>{t("heldOut")}</Notice>}
      {plan && !heldOut && <Notice tone={paused ? "warn" : "good"}>{paused ? t("paused") : plan}</Notice>}
      <Reasons {...texting} />
      <div className="row">
        <FormButton
          label={
            <>
              <CalendarCheck />
              {booking ? t("bookedFor", { date: format.weekdayDate(booking) }) : t("book")}
            </>
          }
          title={t("book")}
          onSubmit={(entries) => call("PATCH", `/v1/customers/${id}`, { booking: entries.optional("booking") })}
        >
          <Field
            label={t("bookingDay")}
            hint={t("bookingHint")}
            name="booking"
            type="date"
            defaultValue={booking ?? ""}
          />
        </FormButton>
      </div>
    </Card>
  );
}
