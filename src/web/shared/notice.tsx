import type { ReactNode } from "react";
import type { RefusalCode } from "../../platform/errors.js";
import { ApiError } from "./api.js";
import { COMMON } from "./common.words.js";
import { useWords } from "./language.js";
import { REFUSALS } from "./refusals.words.js";

interface NoticeProps {
  tone?: "info" | "good" | "warn" | "bad";
  children: ReactNode;
}

export function Notice({ tone = "info", children }: NoticeProps): ReactNode {
  return (
    <div className={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      {children}
    </div>
  );
}

export function ErrorNotice({ error }: { error: Error | null }): ReactNode {
  const t = useWords(COMMON);
  const refusal = useWords(REFUSALS);
  if (!error) return null;
  const code = error instanceof ApiError && (error.problem?.code as RefusalCode | undefined);
  if (code) return <Notice tone="bad">{refusal(code)}</Notice>;
  const status = error instanceof ApiError ? error.status : 500;
  if (status === 0) return <Notice tone="bad">{t("unreachable")}</Notice>;
  if (status === 429) return <Notice tone="bad">{t("tooMany")}</Notice>;
  if (status >= 500) return <Notice tone="bad">{t("ourFault")}</Notice>;
  return (
    <Notice tone="bad">
      {t("refused")} <span lang="en">{error.message}</span>
    </Notice>
  );
}
