import type { ReactNode } from "react";
import { EXPORT_FORMATS, EXPORT_KINDS } from "../../../reports/exports/kinds.js";
import { useWords } from "../../shared/language.js";
import { EXPORTS } from "./exports.words.js";

export function Exports(): ReactNode {
  const t = useWords(EXPORTS);
  return (
    <div className="card stack narrow">
      <p className="muted">{t("note")}</p>
      <ul className="list">
        {EXPORT_KINDS.map((kind) => (
          <li key={kind} className="list-row">
            <strong className="list-main">{t(kind)}</strong>
            {EXPORT_FORMATS.map((format) => (
              <a
                key={format}
                className="button"
                href={`/v1/exports/${kind}?format=${format}`}
                aria-label={`${t(kind)}, ${format.toUpperCase()}`}
                download
              >
                {format.toUpperCase()}
              </a>
            ))}
          </li>
        ))}
      </ul>
    </div>
  );
}
