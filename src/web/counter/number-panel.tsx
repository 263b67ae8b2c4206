import { Minus, Plus, Stamp } from "lucide-react";
import type { Dispatch, ReactNode, SetStateAction } from "react";
import { Button } from "../shared/button.js";
import { Checkbox } from "../shared/field.js";
import { useWords } from "../shared/language.js";
import { WORDS } from "./counter.words.js";
import type { Device } from "./device.js";
import { afterKey, type Entry, formatTyped, isCode } from "./entry.js";
import { CODE_LETTER } from "./holder.js";
import { Keypad } from "./keypad.js";

const MOST_STAMPS = 100;

interface NumberPanelProps {
  device: Device;
  entry: Entry;
  setEntry: Dispatch<SetStateAction<Entry>>;
  /** Absent until the number is whole. */
  onStamp?: () => void;
}

export function NumberPanel({ device, entry, setEntry, onStamp }: NumberPanelProps): ReactNode {
  const t = useWords(WORDS);
  const { stamps, smsConsent } = entry;
  const add = (more: number): void => setEntry({ ...entry, stamps: stamps + more });
  return (
    <section className={isCode(entry) ? "panel by-code" : "panel"}>
      <div className="readout">
        <h2>{t(device.takesMemberCodes ? "yourNumberOrCode" : "yourNumber")}</h2>
        <output className="number">{formatTyped(entry, device.country)}</output>
      </div>
      <Keypad
        extraKeys={device.takesMemberCodes ? ["+", CODE_LETTER] : ["+"]}
        onKey={(key) => setEntry((current) => afterKey(current, key))}
        onEnter={onStamp}
      />
      <Checkbox
        label={t("textMe")}
        hint={device.consentWording}
        checked={smsConsent}
        onChange={({ target }) => setEntry({ ...entry, smsConsent: target.checked })}
      />
      <div className="actions">
        <fieldset className="stepper" aria-label={t("stampCount")}>
          <Button tone="quiet" aria-label={t("fewer")} disabled={stamps === 1} onClick={() => add(-1)}>
            <Minus />
          </Button>
          <output>{stamps}</output>
          <Button tone="quiet" aria-label={t("more")} disabled={stamps === MOST_STAMPS} onClick={() => add(1)}>
            <Plus />
          </Button>
        </fieldset>
        <Button tone="primary" disabled={!onStamp} onClick={onStamp}>
          <Stamp /> {t("stamp")}
        </Button>
      </div>
    </section>
  );
}
