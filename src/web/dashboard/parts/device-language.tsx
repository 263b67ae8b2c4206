import { createContext, type ReactNode, useContext, useState } from "react";
import type { Language } from "../../../stores/settings.js";
import { Select } from "../../shared/field.js";
import { InLanguage, LANGUAGE_NAMES, useLanguage } from "../../shared/language.js";

const STORAGE_KEY = "regulars.dashboard.language";

const ChooseContext = createContext<((language: Language) => void) | null>(null);

function storedChoice(): Language | null {
  const stored = localStorage.getItem(STORAGE_KEY);
  return stored && stored in LANGUAGE_NAMES ? (stored as Language) : null;
}

/** An owner may read in another language than their customers do. The choice stays on their device. */
export function DeviceLanguage({ fallback, children }: { fallback: Language; children: ReactNode }): ReactNode {
  const [chosen, setChosen] = useState(storedChoice);
  function choose(language: Language): void {
    localStorage.setItem(STORAGE_KEY, language);
    setChosen(language);
  }
  return (
    <ChooseContext value={choose}>
      <InLanguage language={chosen ?? fallback}>{children}</InLanguage>
    </ChooseContext>
  );
}

export function LanguagePicker({ label }: { label: string }): ReactNode {
  const choose = useContext(ChooseContext);
  return (
    <Select
      label={label}
      options={LANGUAGE_NAMES}
      value={useLanguage()}
      onChange={({ target }) => choose?.(target.value as Language)}
    />
  );
}
