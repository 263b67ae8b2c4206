import type { ReactNode } from "react";
import { Link } from "wouter";
import { useWords } from "../../shared/language.js";
import { Notice } from "../../shared/notice.js";
import { useFormat } from "../parts/format.js";
import { useGet } from "../parts/server.js";
import { useIsOwner } from "../parts/session.js";
import { SHELL } from "./shell.words.js";

const RECHECK_MS = 60_000;

/** Above each page whose figures come from visits, when those stop short of today. */
export function DataThrough(): ReactNode {
  const t = useWords(SHELL);
  const format = useFormat();
  const isOwner = useIsOwner();
  const { data } = useGet<{ dataThrough: string | null }>("/v1/coverage", { pollMs: () => RECHECK_MS });
  if (!data?.dataThrough) return null;
  return (
    <Notice>
      {t("dataThrough", { date: format.yearDate(data.dataThrough) })}{" "}
      {isOwner && <Link href="/settings/import">{t("importNewer")}</Link>}
    </Notice>
  );
}
