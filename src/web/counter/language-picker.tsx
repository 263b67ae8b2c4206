import { Languages } from "lucide-react";
import type { ReactNode } from "react";
import { LANGUAGE_NAMES, useLanguage, useWords } from "../shared/language.js";
import { WORDS } from "./counter.words.js";
import { write } from "./storage.js";

export function LanguagePicker(): ReactNode {
  const t = useWords(WORDS);
  return (
    <label className="chip language">
      <Languages />
      <select
        aria-label={t("language")}
        value={useLanguage()}
        onChange={({ target }) => write("language", target.value)}
      >
        {Object.entries(LANGUAGE_NAMES).map(([language, name]) => (
          <option key={language} value={language} lang={language}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}
