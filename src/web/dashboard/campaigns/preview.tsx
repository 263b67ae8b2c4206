import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { CampaignPreview } from "../../../reports/campaign-preview.js";
import type { Campaign, CampaignSettings } from "../../../stores/campaign-settings.js";
import { ApiError } from "../../shared/api.js";
import { useWords } from "../../shared/language.js";
import { Notice } from "../../shared/notice.js";
import { useFormat } from "../parts/format.js";
import { Loaded } from "../parts/loaded.js";
import { Card, type Figure, Figures } from "../parts/page.js";
import { PersonRow } from "../parts/person.js";
import { useAnswer } from "../parts/server.js";
import { useSettled } from "../parts/use-settled.js";
import { EDITOR } from "./campaigns.words.js";

const MOST_RECIPIENTS = 3;
const MOST_CHARACTERS_NAMED = 8;

export function usePreview(campaign: Campaign, draft: CampaignSettings): UseQueryResult<CampaignPreview> {
  return useAnswer(`/v1/campaigns/${campaign}/preview`, useSettled(draft));
}

function Sample({
  body,
  channel,
  segments,
  costlyCharacters,
  language,
}: CampaignPreview["sample"] & { language: string }): ReactNode {
  const t = useWords(EDITOR);
  // Chinese and Japanese are written wholly in such characters, so there it is no news.
  const isAvoidable = language === "en" && costlyCharacters.length > 0 && segments > 1;
  const characters = costlyCharacters.slice(0, MOST_CHARACTERS_NAMED).join(" ");
  return (
    <div className="stack tight">
      <p className="bubble" lang={language}>
        {body}
      </p>
      <small role="status">
        {channel === "sms" ? t("length", { characters: [...body].length, n: segments }) : t("oneMessage")}
      </small>
      {isAvoidable && <Notice tone="warn">{t("costly", { characters })}</Notice>}
    </div>
  );
}

export function Handset({
  preview,
  language,
}: {
  preview: UseQueryResult<CampaignPreview>;
  language: string;
}): ReactNode {
  const t = useWords(EDITOR);
  const isUnfinished = preview.error instanceof ApiError && preview.error.status === 400;
  return (
    <section className="handset" aria-label={t("preview")}>
      {isUnfinished ? (
        <Notice tone="warn">{t("unfinished")}</Notice>
      ) : (
        <Loaded query={preview}>{({ sample }) => <Sample {...sample} language={language} />}</Loaded>
      )}
    </section>
  );
}

export function Forecast({
  days,
  texts,
  heldOut,
  segments,
  smsCost,
  mostOfferCost,
  isEstimate,
  recipients,
}: CampaignPreview): ReactNode {
  const t = useWords(EDITOR);
  const format = useFormat();
  const figures: Figure[] = [
    [t("texts"), (isEstimate ? "≈ " : "") + format.number(texts), t("heldBack", { n: heldOut })],
    [
      t("cost"),
      smsCost === null ? "–" : format.money(smsCost),
      segments > 0 ? t("segments", { n: segments }) : undefined,
    ],
  ];
  if (mostOfferCost > 0) figures.push([t("offers"), format.roughMoney(mostOfferCost), t("ifAllUsed")]);
  return (
    <Card title={t("ahead", { days })} note={t("aheadNote")}>
      <Figures figures={figures} />
      {recipients.length > 0 && (
        <ul className="list">
          {recipients.slice(0, MOST_RECIPIENTS).map(({ customerId, to, at }) => (
            <PersonRow key={customerId} customerId={customerId} label={to}>
              <small>{format.dateTime(at)}</small>
            </PersonRow>
          ))}
        </ul>
      )}
    </Card>
  );
}
