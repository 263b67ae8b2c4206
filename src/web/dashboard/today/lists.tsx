import { Coffee, HeartHandshake, MessageCircle } from "lucide-react";
import type { ReactNode } from "react";
import { DIGEST_WORDS } from "../../../reports/digest/words/index.js";
import type { Today } from "../../../reports/today.js";
import { useLanguage, useWords } from "../../shared/language.js";
import { useFormat } from "../parts/format.js";
import { Empty } from "../parts/loaded.js";
import { Card } from "../parts/page.js";
import { PersonRow, Rhythm } from "../parts/person.js";
import { useIsOwner } from "../parts/session.js";
import { PlannedTexts } from "../parts/text-message.js";
import { useValue } from "../parts/use-value.js";
import { TODAY } from "./today.words.js";

const MOST_SLIPPING = 6;
const MOST_OTHERS = 4;

export function Slipping({ slipping: { count, valueAtStake, customers }, currency }: Today): ReactNode {
  const t = useWords(TODAY);
  const { actions } = DIGEST_WORDS[useLanguage()];
  const format = useFormat();
  const value = useValue(currency);
  if (customers.length === 0) {
    return (
      <Card title={t("slipping")}>
        <Empty icon={HeartHandshake}>{t("nobodySlipping")}</Empty>
      </Card>
    );
  }
  return (
    <Card
      title={t("slipping")}
      note={t("slippingNote", { n: count, value: value(valueAtStake) })}
      more={{ href: "/customers?state=dormant&sort=value", label: t("allSlipping") }}
    >
      <ul className="list">
        {customers.slice(0, MOST_SLIPPING).map((customer) => (
          <PersonRow
            key={customer.customerId}
            {...customer}
            figure={value(customer.valueAtStake)}
            advice={actions[customer.action].replace(
              "{date}",
              customer.actionDate ? format.date(customer.actionDate) : "",
            )}
          >
            <small>
              <Rhythm {...customer} usualWeekday={null} /> · {t("away", { n: customer.daysAway })}
            </small>
          </PersonRow>
        ))}
      </ul>
    </Card>
  );
}

export function Expected({ expected: { customers } }: Today): ReactNode {
  const t = useWords(TODAY);
  const format = useFormat();
  return (
    <Card title={t("expected")} note={customers.length > 0 ? t("expectedNote") : undefined}>
      {customers.length === 0 ? (
        <Empty icon={Coffee}>{t("nobodyExpected")}</Empty>
      ) : (
        <ul className="list">
          {customers.slice(0, MOST_OTHERS).map((customer) => (
            <PersonRow key={customer.customerId} {...customer} figure={format.chance(customer.chance)}>
              <small>
                <Rhythm {...customer} />
              </small>
            </PersonRow>
          ))}
        </ul>
      )}
    </Card>
  );
}

export function TextsAhead({ texts: { nextSevenDays, planned } }: Today): ReactNode {
  const t = useWords(TODAY);
  const more = useIsOwner() ? { href: "/campaigns/outbox", label: t("outbox") } : undefined;
  return (
    <Card title={t("texts")} note={planned.length > 0 ? t("textsNote", { n: nextSevenDays }) : undefined} more={more}>
      {planned.length === 0 ? (
        <Empty icon={MessageCircle}>{t("noTexts")}</Empty>
      ) : (
        <PlannedTexts texts={planned.slice(0, MOST_OTHERS)} />
      )}
    </Card>
  );
}
