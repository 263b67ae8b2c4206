import { createContext, type ReactNode, useContext, useEffect } from "react";
import type { Language } from "../../stores/settings.js";
import { type Phrase, type Say, sayIn } from "./words.js";

export const LANGUAGE_NAMES: Record<Language, string> = { en: "English", "zh-TW": "繁體中文", ja: "日本語" };

const LanguageContext = createContext<Language>("en");

/** For pages that come before the shop's language is known. */
export function browserLanguage(): Language {
  if (navigator.language.startsWith("zh")) return "zh-TW";
  return navigator.language.startsWith("ja") ? "ja" : "en";
}

export function InLanguage({ language, children }: { language: Language; children: ReactNode }): ReactNode {
  useEffect(() => {
    document.documentElement.lang = language;
  }, [language]);
  return <LanguageContext value={language}>{children}</LanguageContext>;
}

export function useLanguage(): Language {
  return useContext(LanguageContext);
}

export function useWords<Words extends Record<string, Phrase>>(words: Words): Say<Words> {
  return sayIn(useLanguage(), words);
}
