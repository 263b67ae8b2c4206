import type { ReactNode } from "react";
import type { Profile } from "../../../customers/profile/profile.js";
import { useWords } from "../../shared/language.js";
import { Notice } from "../../shared/notice.js";
import { useFormat } from "../parts/format.js";
import { Figures } from "../parts/page.js";
import { Rhythm, StateBadge } from "../parts/person.js";
import { Stamps } from "../parts/stamps.js";
import { useValue } from "../parts/use-value.js";
import { CUSTOMER } from "./customer.words.js";

export function Overview({ card, forecast, spend, currency }: Profile): ReactNode {
  const t = useWords(CUSTOMER);
  const format = useFormat();
  const value = useValue(currency);
  return (
    <section className="card stack">
      {forecast && (
        <header className="stack tight">
          <p>
            <StateBadge state={forecast.state} />
          </p>
          <h2>{forecast.why.isFirstVisit ? t("oneVisit") : <Rhythm {...forecast.why} />}</h2>
          {forecast.why.isPreset && <small>{t("preset")}</small>}
        </header>
      )}
      <Stamps inked={card.filled} places={card.size} label={t("stamps", { n: card.filled, size: card.size })} />
      {card.rewards > 0 && <Notice>{t("rewardsWaiting", { n: card.rewards })}</Notice>}
      {card.owed > 0 && <Notice tone="warn">{t("owed", { n: card.owed })}</Notice>}
      {forecast && (
        <Figures
          figures={[
            [
              t("visits"),
              format.number(forecast.visitDays.length),
              t("since", { date: format.yearDate(forecast.visitDays[0]) }),
            ],
            [t("spent"), spend > 0 ? format.roughMoney(spend) : "–"],
            [t("worth"), value(forecast.valueAtStake), t("worthNote")],
            [t("stillYours"), format.chance(forecast.active), t("stillYoursNote")],
          ]}
        />
      )}
    </section>
  );
}
