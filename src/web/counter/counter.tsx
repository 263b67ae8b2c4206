import { CloudOff, CloudUpload, KeyRound, TriangleAlert } from "lucide-react";
import { type ReactNode, useCallback, useEffect, useState } from "react";
import { useWords } from "../shared/language.js";
import { WORDS } from "./counter.words.js";
import { type Device, isReachable } from "./device.js";
import { BLANK_ENTRY, holderOf } from "./entry.js";
import { keepInTouch } from "./keep-in-touch.js";
import { KeptList } from "./kept-list.js";
import { LanguagePicker } from "./language-picker.js";
import { dismissRefusedMove, wasMoveRefused } from "./move.js";
import { NumberPanel } from "./number-panel.js";
import { OutcomePanel } from "./outcome-panel.js";
import { PinPanel } from "./pin-panel.js";
import type { Queued } from "./queue.js";
import { StaffMenu } from "./staff-menu.js";
import { StampCard } from "./stamp-card.js";
import { type Outcome, stampTask, type Task } from "./tasks.js";

/** After this long, whoever typed the number has left. */
const ABANDONED_MS = 60_000;

function Connection({ waiting }: { waiting: number }): ReactNode {
  const t = useWords(WORDS);
  const parts = [!isReachable() && t("offline"), waiting > 0 && t("waiting", { n: waiting })].filter(Boolean);
  return (
    <span role="status" className={parts.length > 0 ? "chip connection" : "visually-hidden"}>
      {isReachable() ? <CloudUpload /> : <CloudOff />}
      {parts.join(" · ")}
    </span>
  );
}

export function Counter({ device, queue }: { device: Device; queue: Queued[] }): ReactNode {
  const t = useWords(WORDS);
  const [entry, setEntry] = useState(BLANK_ENTRY);
  const [task, setTask] = useState<Task | null>(null);
  const [outcome, setOutcome] = useState<Outcome | null>(null);
  const [dialog, setDialog] = useState<"staff" | "kept" | null>(null);
  const holder = holderOf(entry, device.country);
  const onStamp = holder ? (): void => setTask(stampTask(holder, entry.stamps, entry.smsConsent)) : undefined;
  const kept = queue.filter(({ problem }) => problem);

  useEffect(keepInTouch, []);
  useEffect(() => {
    if (entry === BLANK_ENTRY || task || dialog) return;
    const timer = setTimeout(setEntry, ABANDONED_MS, BLANK_ENTRY);
    return () => clearTimeout(timer);
  }, [entry, task, dialog]);

  const closeDialog = (): void => setDialog(null);
  const nextCustomer = useCallback(() => {
    setOutcome(null);
    setEntry(BLANK_ENTRY);
  }, []);
  const start = (next: Task): void => {
    closeDialog();
    setTask(next);
  };
  const finish = (result: Outcome): void => {
    // After a paper card or an offer code, today's stamp may still follow.
    if (result.kind === "visit") setEntry(BLANK_ENTRY);
    setTask(null);
    setOutcome(result);
  };

  return (
    <main className={outcome?.card && !task ? "counter with-card" : "counter"}>
      <div className="ground">
        <header>
          <LanguagePicker />
          <button type="button" className="chip" disabled={task !== null} onClick={() => setDialog("staff")}>
            <KeyRound /> {t("staff")}
          </button>
        </header>
        <StampCard device={device} card={outcome?.card} fresh={outcome?.stamps} />
        <footer>
          <Connection waiting={task && isReachable() ? 0 : queue.length - kept.length} />
          {kept.length > 0 && (
            <button type="button" className="chip alarm" disabled={task !== null} onClick={() => setDialog("kept")}>
              <TriangleAlert /> {t("toCheck", { n: kept.length })}
            </button>
          )}
          {wasMoveRefused() && (
            <button type="button" className="chip alarm" onClick={dismissRefusedMove}>
              <TriangleAlert /> {t("moveRefused")}
            </button>
          )}
        </footer>
      </div>
      {task && <PinPanel task={task} pinKey={device.pinKey} onDone={finish} onCancel={() => setTask(null)} />}
      {!task && outcome && (
        <OutcomePanel
          device={device}
          outcome={outcome}
          isHeld={dialog !== null}
          onStamp={onStamp}
          onTask={start}
          onDone={nextCustomer}
        />
      )}
      {!task && !outcome && <NumberPanel device={device} entry={entry} setEntry={setEntry} onStamp={onStamp} />}
      {dialog === "staff" && (
        <StaffMenu
          holder={holder ?? outcome?.holder ?? null}
          smsConsent={entry.smsConsent}
          onTask={start}
          onClose={closeDialog}
        />
      )}
      {dialog === "kept" && <KeptList kept={kept} onTask={start} onClose={closeDialog} />}
    </main>
  );
}
