import type { ReactNode } from "react";
import type { Today } from "../../../reports/today.js";
import { useWords } from "../../shared/language.js";
import { Notice } from "../../shared/notice.js";
import { useFormat } from "../parts/format.js";
import { Loaded } from "../parts/loaded.js";
import { Page } from "../parts/page.js";
import { useGet } from "../parts/server.js";
import { useIsOwner } from "../parts/session.js";
import { Stamps } from "../parts/stamps.js";
import { ClosureQuestion } from "./closure-question.js";
import { DigestLink, FirstSteps } from "./first-steps.js";
import { Expected, Slipping, TextsAhead } from "./lists.js";
import { StateBar } from "./state-bar.js";
import { TODAY } from "./today.words.js";
import { UndecidedReplies } from "./undecided-replies.js";

const WHILE_LEARNING_MS = 2000;
const OTHERWISE_MS = 60_000;

function Day({ today }: { today: Today }): ReactNode {
  const t = useWords(TODAY);
  const format = useFormat();
  const isOwner = useIsOwner();
  const { came, states, isLearning } = today;
  const toCome = Math.round(today.expected.visitors);
  const date = format.longDate(today.date);
  const learning = isLearning && <Notice>{t("learning")}</Notice>;
  const undecided = today.undecidedReplies && <UndecidedReplies {...today.undecidedReplies} />;
  if (Object.values(states).every((count) => count === 0)) {
    return (
      <Page title={t("freshCard")} above={date} lead={t("freshCardLead")}>
        {learning}
        {undecided}
        {isOwner && <FirstSteps />}
      </Page>
    );
  }
  const tally = toCome > 0 ? t("tally", { came, toCome }) : t("stamped", { came });
  const title = toCome > 0 ? t(came > 0 ? "expectMore" : "expect", { n: toCome }) : t("expectNobody");
  return (
    <Page title={title} above={date}>
      {learning}
      {undecided}
      {isOwner && today.closureQuestion && <ClosureQuestion {...today.closureQuestion} />}
      <div className="card columns">
        {came + toCome > 0 && <Stamps inked={came} places={came + toCome} label={tally} />}
        <StateBar states={states} />
      </div>
      <div className="columns">
        <div className="stack">
          <Slipping {...today} />
          {isOwner && <DigestLink />}
        </div>
        <div className="stack">
          <Expected {...today} />
          <TextsAhead {...today} />
        </div>
      </div>
    </Page>
  );
}

export function TodayPage(): ReactNode {
  const today = useGet<Today>("/v1/today", {
    pollMs: ({ isLearning }) => (isLearning ? WHILE_LEARNING_MS : OTHERWISE_MS),
  });
  return <Loaded query={today}>{(data) => <Day today={data} />}</Loaded>;
}
