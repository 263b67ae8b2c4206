import type { ReactNode } from "react";
import { useWords } from "../../shared/language.js";
import logo from "../../shared/logo.svg";
import { LanguagePicker } from "../parts/device-language.js";
import { ENTRY } from "./entry.words.js";

/** Around the pages that come before anyone is signed in. */
export function Doorway({ children }: { children: ReactNode }): ReactNode {
  const t = useWords(ENTRY);
  return (
    <div className="doorway">
      <header className="shop-front">
        <img src={logo} alt="" width={32} height={32} />
        <strong>Regulars</strong>
        <LanguagePicker label={t("language")} />
      </header>
      <main className="stack">{children}</main>
    </div>
  );
}
