import type { UseQueryResult } from "@tanstack/react-query";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../../shared/button.js";
import { COMMON } from "../../shared/common.words.js";
import { useWords } from "../../shared/language.js";
import { ErrorNotice } from "../../shared/notice.js";

export function Loading({ label }: { label?: string }): ReactNode {
  const t = useWords(COMMON);
  return (
    <div className="loading" role="status">
      <span className="loading-stamps" aria-hidden>
        <i />
        <i />
        <i />
      </span>
      {label ?? t("loading")}
    </div>
  );
}

interface LoadedProps<Data> {
  query: Pick<UseQueryResult<Data>, "data" | "error"> & { refetch: () => unknown };
  children: (data: Data) => ReactNode;
}

/** What was read before stays on screen, under the error, when reading it again fails. */
export function Loaded<Data>({ query: { data, error, refetch }, children }: LoadedProps<Data>): ReactNode {
  const t = useWords(COMMON);
  return (
    <>
      {error && (
        <div className="failed">
          <ErrorNotice error={error} />
          <Button onClick={() => refetch()}>{t("tryAgain")}</Button>
        </div>
      )}
      {data === undefined ? !error && <Loading /> : children(data)}
    </>
  );
}

export function Empty({ icon: Icon, children }: { icon: LucideIcon; children: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <span className="empty-stamp">
        <Icon />
      </span>
      <p>{children}</p>
    </div>
  );
}
