import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { PIN_LENGTH, seal } from "../../stores/staff/seal.js";
import { ApiError } from "../shared/api.js";
import { Button } from "../shared/button.js";
import { COMMON } from "../shared/common.words.js";
import { useWords } from "../shared/language.js";
import { ErrorNotice, Notice } from "../shared/notice.js";
import { ActLabel } from "./act-label.js";
import { WORDS } from "./counter.words.js";
import { ERASE, Keypad } from "./keypad.js";
import type { Outcome, Task } from "./tasks.js";

const DIGITS = Array.from({ length: PIN_LENGTH }, (_, index) => index);

interface PinPanelProps {
  task: Task;
  /** Null in a shop where nobody has a PIN: the task then runs at once. */
  pinKey: string | null;
  onDone: (outcome: Outcome) => void;
  onCancel: () => void;
}

export function PinPanel({ task, pinKey, onDone, onCancel }: PinPanelProps): ReactNode {
  const t = useWords({ ...COMMON, ...WORDS });
  const [pin, setPin] = useState("");
  const { mutate, error, isPending, isIdle } = useMutation({
    mutationFn: task.run,
    onSuccess: (result) => onDone({ ...task, ...result }),
    onError: () => setPin(""),
  });
  useEffect(() => {
    if (!pinKey && isIdle) mutate(null);
  }, [pinKey, isIdle, mutate]);

  const press = (key: string): void => {
    if (!pinKey || pin.length === PIN_LENGTH) return;
    const typed = key === ERASE ? pin.slice(0, -1) : pin + key;
    setPin(typed);
    if (typed.length === PIN_LENGTH) mutate(seal(typed, pinKey));
  };

  return (
    <section className="panel pin" aria-busy={isPending}>
      <div className="readout">
        <h2>{pinKey ? t("staffPin") : t("staff")}</h2>
        <p className="act">
          <ActLabel act={task} />
        </p>
        {pinKey && (
          <div
            className={error ? "dots wrong" : "dots"}
            role="img"
            aria-label={t("digitsTyped", { n: pin.length, size: PIN_LENGTH })}
          >
            {DIGITS.map((index) => (
              <span key={index} className={index < pin.length ? "typed" : ""} />
            ))}
          </div>
        )}
      </div>
      {pinKey && <Keypad onKey={press} />}
      <div className="fault">
        {error instanceof ApiError && error.status === 0 ? (
          <Notice tone="bad">{t("needsServer")}</Notice>
        ) : (
          <ErrorNotice error={error} />
        )}
      </div>
      <div className="actions late">
        <Button disabled={isPending} onClick={onCancel}>
          {t("cancel")}
        </Button>
        {!pinKey && error && <Button onClick={() => mutate(null)}>{t("tryAgain")}</Button>}
      </div>
    </section>
  );
}
