import { Delete } from "lucide-react";
import { type MouseEvent, type ReactNode, useEffect } from "react";
import { useWords } from "../shared/language.js";
import { WORDS } from "./counter.words.js";

export const ERASE = "Backspace";

interface KeypadProps {
  /** The keys that share the place before the 0. */
  extraKeys?: string[];
  onKey: (key: string) => void;
  onEnter?: () => void;
}

/** A tapped key takes no focus, so that Enter on a real keyboard does not press it again. */
const keepFocus = (event: MouseEvent): void => event.preventDefault();

export function Keypad({ extraKeys = [], onKey, onEnter }: KeypadProps): ReactNode {
  const t = useWords(WORDS);
  const keys = [..."123456789", ...extraKeys, "0", ERASE];

  useEffect(() => {
    const listen = ({ key, target, ctrlKey, metaKey }: KeyboardEvent): void => {
      if (ctrlKey || metaKey || document.querySelector("dialog[open]")) return;
      const pressed = keys.find((own) => own === key || own.toLowerCase() === key);
      if (pressed) onKey(pressed);
      else if (key === "Enter" && !(target instanceof HTMLButtonElement)) onEnter?.();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  });

  return (
    <div className="keypad">
      {keys.map((key) => (
        <button
          key={key}
          type="button"
          data-key={key}
          aria-label={key === ERASE ? t("erase") : undefined}
          onMouseDown={keepFocus}
          onClick={() => onKey(key)}
        >
          {key === ERASE ? <Delete /> : key}
        </button>
      ))}
    </div>
  );
}
