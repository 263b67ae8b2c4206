import type { ReactNode } from "react";
import type { ClosureQuestion as Question } from "../../../forecast/closure-question.js";
import { useWords } from "../../shared/language.js";
import { ActionButton } from "../parts/action-button.js";
import { useFormat } from "../parts/format.js";
import { Card } from "../parts/page.js";
import { call } from "../parts/server.js";
import { TODAY } from "./today.words.js";

export function ClosureQuestion({ from, to, isOngoing }: NonNullable<Question>): ReactNode {
  const t = useWords(TODAY);
  const format = useFormat();
  const answer = (wasShut: boolean): Promise<unknown> => call("POST", "/v1/closures/answer", { from, wasShut });
  return (
    <Card
      title={t(isOngoing ? "shutSince" : "shutBetween", { from: format.date(from), to: format.date(to) })}
      note={t("shutNote")}
    >
      <div className="row">
        <ActionButton tone="primary" act={() => answer(true)}>
          {t("wasShut")}
        </ActionButton>
        <ActionButton act={() => answer(false)}>{t("wasOpen")}</ActionButton>
      </div>
    </Card>
  );
}
