import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Today } from "../../../reports/today.js";
import { useWords } from "../../shared/language.js";
import { Notice } from "../../shared/notice.js";
import { useFormat } from "../parts/format.js";
import { TODAY } from "./today.words.js";

export function UndecidedReplies({ count, decideBy }: NonNullable<Today["undecidedReplies"]>): ReactNode {
  const t = useWords(TODAY);
  return (
    <Notice tone="warn">
      {t("undecided", { n: count, time: useFormat().dateTime(decideBy) })}{" "}
      <Link href="/campaigns/replies">{t("readReplies")}</Link>
    </Notice>
  );
}
