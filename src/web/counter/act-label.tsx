import type { ReactNode } from "react";
import { useLanguage, useWords } from "../shared/language.js";
import { ACTS, WORDS } from "./counter.words.js";
import { pairedDevice } from "./device.js";
import type { Summary } from "./tasks.js";

export function ActLabel({ act }: { act: Summary }): ReactNode {
  const t = useWords(WORDS);
  const name = useWords(ACTS);
  const { kind, stamps = 0, phoneEnd, smsConsent } = act;
  const what = kind === "visit" || kind === "paper" ? name(kind, { n: stamps }) : name(kind);
  // The word joiner keeps a Chinese or Japanese line from breaking after the ellipsis.
  return [what, phoneEnd?.replace("…", "…\u2060"), smsConsent && t("withTexts")].filter(Boolean).join(" · ");
}

/** A time that somebody typed has no offset, and is in the shop's zone already. */
export function ActTime({ at }: { at: string }): ReactNode {
  const timeZone = at.endsWith("Z") ? pairedDevice().zone : undefined;
  const text = new Date(at).toLocaleString(useLanguage(), { timeZone, dateStyle: "medium", timeStyle: "short" });
  return <small>{text}</small>;
}
