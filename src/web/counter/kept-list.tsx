import type { ReactNode } from "react";
import { MS_PER_DAY } from "../../model/day.js";
import { ApiError } from "../shared/api.js";
import { Button } from "../shared/button.js";
import { Dialog } from "../shared/dialog.js";
import { Field } from "../shared/field.js";
import { useWords } from "../shared/language.js";
import { ErrorNotice } from "../shared/notice.js";
import { ActLabel, ActTime } from "./act-label.js";
import { WORDS } from "./counter.words.js";
import { now, pairedDevice } from "./device.js";
import { CODE_DIGITS, CODE_LETTER, maskHolder } from "./holder.js";
import type { Queued } from "./queue.js";
import { changeTask, discardTask, resendTask, type Task } from "./tasks.js";

const LONGEST_OUTAGE = 30 * MS_PER_DAY;

/** Offline, the clock may still be years behind, and must not suggest such a time again. */
const present = (): number => Math.max(now(), pairedDevice().now);

/** A clock that is still as wrong as it was tells the true time. Once it has been set, the best guess is now. */
function likelyTime({ tabletTime }: Queued): number {
  const corrected = tabletTime + pairedDevice().clockOffset;
  return corrected <= present() && corrected > present() - LONGEST_OUTAGE ? corrected : present();
}

/** Swedish dates are written as a datetime-local field wants them. */
function shopTime(time: number): string {
  return new Date(time).toLocaleString("sv", { timeZone: pairedDevice().zone }).slice(0, 16).replace(" ", "T");
}

const codeField = ({ id }: Queued): string => `${id}.code`;

/** With the time or the member code that the form gives it, if it asks for one. */
function putRight(change: Queued, form: FormData): Queued {
  const at = form.get(change.id);
  if (at) return { ...change, at: String(at), hasBadClock: false };
  const digits = form.get(codeField(change));
  if (!digits || !("memberCode" in change && change.memberCode)) return change;
  const memberCode = CODE_LETTER + digits;
  return { ...change, memberCode, phoneEnd: maskHolder({ memberCode }) };
}

function Kept({ change, onTask }: { change: Queued; onTask: (task: Task) => void }): ReactNode {
  const t = useWords(WORDS);
  const resend = (form: FormData): void => onTask(changeTask(putRight(change, form)));
  return (
    <div className="card stack">
      <p>
        <strong>
          <ActLabel act={change} />
        </strong>
        <br />
        <ActTime at={change.at} />
      </p>
      <ErrorNotice error={new ApiError(400, change.problem)} />
      {change.problem?.code === "bad-clock" && (
        <Field
          label={t("trueTime")}
          name={change.id}
          type="datetime-local"
          required
          defaultValue={shopTime(likelyTime(change))}
          max={shopTime(present())}
        />
      )}
      {change.problem?.code === "unknown-member" && "memberCode" in change && (
        <Field
          label={t("trueCode")}
          name={codeField(change)}
          inputMode="numeric"
          pattern={`[0-9]{${CODE_DIGITS}}`}
          autoComplete="off"
          required
          defaultValue={change.memberCode?.slice(CODE_LETTER.length)}
        />
      )}
      <div className="row">
        <Button tone="primary" type="submit" formAction={resend}>
          {t("sendAgain")}
        </Button>
        <Button tone="quiet" onClick={() => onTask(discardTask(change))}>
          {t("throwAway")}
        </Button>
      </div>
    </div>
  );
}

interface KeptListProps {
  kept: Queued[];
  onTask: (task: Task) => void;
  onClose: () => void;
}

export function KeptList({ kept, onTask, onClose }: KeptListProps): ReactNode {
  const t = useWords(WORDS);
  const resendAll = (form: FormData): void => onTask(resendTask(kept.map((change) => putRight(change, form))));
  return (
    <Dialog title={t("keptList")} onClose={onClose}>
      <form className="stack" action={resendAll}>
        <p className="muted">{t("keptHow")}</p>
        {kept.length > 1 && <Button type="submit">{t("sendAll", { n: kept.length })}</Button>}
        {kept.map((change) => (
          <Kept key={change.id} change={change} onTask={onTask} />
        ))}
      </form>
    </Dialog>
  );
}
