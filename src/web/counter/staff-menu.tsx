import type { ComponentProps, ReactNode } from "react";
import { maskPhone } from "../../platform/phone.js";
import { Button } from "../shared/button.js";
import { Dialog } from "../shared/dialog.js";
import { Field } from "../shared/field.js";
import { useWords } from "../shared/language.js";
import { ActLabel, ActTime } from "./act-label.js";
import { ACTS, WORDS } from "./counter.words.js";
import { isReachable } from "./device.js";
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
  /** The number on the keypad, if it is whole. */
  phone: string | null;
  smsConsent: boolean;
  onTask: (task: Task) => void;
  onClose: () => void;
}

export function StaffMenu({ phone, smsConsent, onTask, onClose }: StaffMenuProps): ReactNode {
  const t = useWords(WORDS);
  const act = useWords(ACTS);
  const recent = recentActs();
  const forCustomer = (taskFor: (phone: string) => Task): void => {
    if (phone) onTask(taskFor(phone));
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
        <fieldset className="stack" disabled={!phone}>
          <legend>{phone ? t("thisCustomer", { number: maskPhone(phone) }) : t("typeNumberFirst")}</legend>
          <div className="row">
            <Button onClick={() => forCustomer((number) => lookTask(number, smsConsent))}>{act("look")}</Button>
            <Button onClick={() => forCustomer(optOutTask)}>{act("opt-out")}</Button>
          </div>
          <OneField
            label={t("paperStamps")}
            action={t("carryOver")}
            type="number"
            inputMode="numeric"
            min={1}
            max={1000}
            onValue={(stamps) => forCustomer((number) => paperTask(number, Number(stamps)))}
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
