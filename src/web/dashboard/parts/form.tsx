import { Check } from "lucide-react";
import type { ReactNode, SubmitEvent } from "react";
import { Button } from "../../shared/button.js";
import { COMMON } from "../../shared/common.words.js";
import { useWords } from "../../shared/language.js";
import { ErrorNotice } from "../../shared/notice.js";
import { Entries } from "./entries.js";
import { useAction } from "./server.js";

interface FormProps {
  onSubmit: (entries: Entries) => Promise<unknown>;
  /** Called once the change is made and the screen has caught up. Without it, the form says `done`, or "Saved". */
  onDone?: () => void;
  onChange?: (entries: Entries) => void;
  submit?: string;
  tone?: "primary" | "plain";
  done?: string;
  children?: ReactNode;
}

/** The browser holds the values and checks their limits, in the reader's language. */
export function Form({ onSubmit, onDone, onChange, submit, done, tone = "primary", children }: FormProps): ReactNode {
  const t = useWords(COMMON);
  const action = useAction(onSubmit);

  function send(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    action.mutate(new Entries(event.currentTarget), { onSuccess: onDone });
  }

  function noteChange({ currentTarget }: { currentTarget: HTMLFormElement }): void {
    if (!action.isPending) action.reset();
    onChange?.(new Entries(currentTarget));
  }

  return (
    <form className="stack" onSubmit={send} onChange={noteChange}>
      {children}
      <ErrorNotice error={action.error} />
      <div className="row">
        <Button type="submit" tone={tone} busy={action.isPending}>
          {submit ?? t("save")}
        </Button>
        <span className="saved" role="status">
          {action.isSuccess && !onDone && (
            <>
              <Check /> {done ?? t("saved")}
            </>
          )}
        </span>
      </div>
    </form>
  );
}
