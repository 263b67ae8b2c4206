import { FileUp, MessageCircle, Newspaper, TabletSmartphone } from "lucide-react";
import type { ReactNode } from "react";
import { useWords } from "../../shared/language.js";
import { LinkRow } from "../parts/link-row.js";
import { PAGES } from "../parts/shop.words.js";
import { TODAY } from "./today.words.js";

export function FirstSteps(): ReactNode {
  const t = useWords(TODAY);
  return (
    <div className="card narrow">
      <ol className="list">
        <LinkRow href="/settings/tablets" icon={TabletSmartphone} title={t("pair")} note={t("pairNote")} />
        <LinkRow href="/settings/import" icon={FileUp} title={t("import")} note={t("importNote")} />
        <LinkRow href="/campaigns" icon={MessageCircle} title={t("readTexts")} note={t("readTextsNote")} />
      </ol>
    </div>
  );
}

export function DigestLink(): ReactNode {
  const t = useWords(TODAY);
  return (
    <div className="card">
      <ul className="list">
        <LinkRow href="/digest" icon={Newspaper} title={useWords(PAGES)("digest")} note={t("digestNote")} />
      </ul>
    </div>
  );
}
