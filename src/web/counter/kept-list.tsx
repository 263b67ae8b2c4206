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
import type { Queued } from "./queue.js";
import { changeTask, discardTask, type Task } from "./tasks.js";

const LONGEST_OUTAGE = 30 * MS_PER_DAY;

/** A clock that is still as wrong as it was tells the true time. Once it has been set, the best guess is now. */
function likelyTime({ tabletTime }: Queued): number {
  const corrected = tabletTime + pairedDevice().clockOffset;
  return corrected <= now() && corrected > now() - LONGEST_OUTAGE ? corrected : now();
}

/** Swedish dates are written as a datetime-local field wants them. */
function shopTime(time: number): string {
  return new Date(time).toLocaleString("sv", { timeZone: pairedDevice().zone }).slice(0, 16).replace(" ", "T");
}

function Kept({ change, onTask }: { change: Queued; onTask: (task: Task) => void }): ReactNode {
  const t = useWords(WORDS);
  const resend = (form: FormData): void => onTask(changeTask({ ...change, at: String(form.get("at") ?? change.at) }));
  return (
    <form className="card stack" action={resend}>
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
          name="at"
          type="datetime-local"
          required
          defaultValue={shopTime(likelyTime(change))}
          max={shopTime(now())}
        />
      )}
      <div className="row">
        <Button tone="primary" type="submit">
          {t("sendAgain")}
        </Button>
        <Button tone="quiet" onClick={() => onTask(discardTask(change))}>
          {t("throwAway")}
        </Button>
      </div>
    </form>
  );
}

interface KeptListProps {
  kept: Queued[];
  onTask: (task: Task) => void;
  onClose: () => void;
}

export function KeptList({ kept, onTask, onClose }: KeptListProps): ReactNode {
  const t = useWords(WORDS);
  return (
    <Dialog title={t("keptList")} onClose={onClose}>
      <div className="stack">
        <p className="muted">{t("keptHow")}</p>
        {kept.map((change) => (
          <Kept key={change.id} change={change} onTask={onTask} />
        ))}
      </div>
    </Dialog>
  );
}
