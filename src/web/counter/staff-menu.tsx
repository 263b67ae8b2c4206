import type { ComponentProps, ReactNode } from "react";
import { Button } from "../shared/button.js";
import { Dialog } from "../shared/dialog.js";
import { Field } from "../shared/field.js";
import { useWords } from "../shared/language.js";
import { ActLabel, ActTime } from "./act-label.js";
import { ACTS, WORDS } from "./counter.words.js";
import { isReachable } from "./device.js";
import { type Holder, maskHolder } from "./holder.js";
import { moveTo } from "./move.js";
import { lookTask, offerTask, optOutTask, paperTask, recentActs, type Task, undoTask } from "./tasks.js";

interface OneFieldProps extends ComponentProps<typeof Field> {
  action: string;
  onValue: (value: string) => void;
}

function OneField({ action, onValue, ...field }: OneFieldProps): ReactNode {
  return (
    <form className="one-field" action={(form) => onValue(form.get("value") as string)}>
      <Field name="value" required autoComplete="off" {...field} />
      <Button type="submit">{action}</Button>
    </form>
  );
}

interface StaffMenuProps {
  /** The number or code on the keypad, if it is whole. */
  holder: Holder | null;
  smsConsent: boolean;
  onTask: (task: Task) => void;
  onClose: () => void;
}

export function StaffMenu({ holder, smsConsent, onTask, onClose }: StaffMenuProps): ReactNode {
  const t = useWords(WORDS);
  const act = useWords(ACTS);
  const recent = recentActs();
  const forCustomer = (taskFor: (holder: Holder) => Task): void => {
    if (holder) onTask(taskFor(holder));
  };
  return (
    <Dialog title={t("staff")} onClose={onClose}>
      <div className="stack staff-menu">
        <OneField
          label={t("offerCode")}
          action={t("useCode")}
          className="code"
          maxLength={20}
          autoCapitalize="characters"
          spellCheck={false}
          onValue={(code) => onTask(offerTask(code))}
        />
        <fieldset className="stack" disabled={!holder}>
          <legend>{holder ? t("thisCustomer", { number: maskHolder(holder) }) : t("typeNumberFirst")}</legend>
          <div className="row">
            <Button onClick={() => forCustomer((whose) => lookTask(whose, smsConsent))}>{act("look")}</Button>
            {!holder?.memberCode && (
              <Button onClick={() => holder?.phone && onTask(optOutTask(holder.phone))}>{act("opt-out")}</Button>
            )}
          </div>
          <OneField
            label={t("paperStamps")}
            action={t("carryOver")}
            type="number"
            inputMode="numeric"
            min={1}
            max={1000}
            onValue={(stamps) => forCustomer((whose) => paperTask(whose, Number(stamps)))}
          />
        </fieldset>
        {recent.length > 0 && (
          <section>
            <h3>{t("recent")}</h3>
            <ul className="acts">
              {recent.map((done) => (
                <li key={done.id}>
                  <p>
                    <ActLabel act={done} /> <ActTime at={done.at} />
                  </p>
                  <Button onClick={() => onTask(undoTask(done))}>{t("undo")}</Button>
                </li>
              ))}
            </ul>
          </section>
        )}
        {!isReachable() && (
          <details>
            <summary>{t("moved")}</summary>
            <p className="muted">{t("movedHow")}</p>
            <OneField
              label={t("newAddress")}
              action={t("goThere")}
              type="url"
              pattern="https?://.+"
              defaultValue={location.origin}
              onValue={moveTo}
            />
          </details>
        )}
      </div>
    </Dialog>
  );
}
