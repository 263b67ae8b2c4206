import { Check, CloudOff, Gift, Stamp, TriangleAlert, Undo2 } from "lucide-react";
import { type CSSProperties, type ReactNode, useEffect } from "react";
import type { Card } from "../../visits/card.js";
import { Button } from "../shared/button.js";
import { useWords } from "../shared/language.js";
import { ErrorNotice } from "../shared/notice.js";
import { DONE, WORDS } from "./counter.words.js";
import type { Device } from "./device.js";
import { type Outcome, rejoinTask, rewardTask, type Task, undoTask } from "./tasks.js";

const GLANCE_MS = 4000;
const DECISION_MS = 20_000;
/** Time to take out a phone and scan a code. */
const SCAN_MS = 60_000;

const ICONS = { sent: <Check />, waiting: <CloudOff />, kept: <TriangleAlert /> };
const TONES = { sent: "good", waiting: "info", kept: "warn" };

interface OutcomePanelProps {
  device: Device;
  outcome: Outcome;
  /** Keeps it from clearing itself, while staff work on this customer's card. */
  isHeld: boolean;
  /** Present while a number has been typed and not yet stamped. */
  onStamp?: () => void;
  onTask: (task: Task) => void;
  onDone: () => void;
}

function Progress({ card: { filled, size, rewards, owed } }: { card: Card }): ReactNode {
  const t = useWords(WORDS);
  return (
    <>
      <p className="lead">{rewards > 0 ? t("rewardsReady", { n: rewards }) : t("toGo", { n: owed + size - filled })}</p>
      {rewards > 0 && filled > 0 && <p className="muted">{t("carried", { n: filled })}</p>}
      {owed > 0 && <p className="muted">{t("owed", { n: owed })}</p>}
    </>
  );
}

export function OutcomePanel({ device, outcome, isHeld, onStamp, onTask, onDone }: OutcomePanelProps): ReactNode {
  const t = useWords(WORDS);
  const headline = useWords(DONE);
  const { kind, state, card, holder, undoable, mayRejoin, restart, offer, error } = outcome;
  const phone = holder?.phone;
  const hasReward = Boolean(card?.rewards);
  const readingTime = hasReward || mayRejoin || offer || error || onStamp ? DECISION_MS : GLANCE_MS;
  const shownFor = restart ? SCAN_MS : readingTime;
  const doneTitle = restart && kind === "rejoin" ? t("restartTitle") : headline(kind);
  useEffect(() => {
    if (isHeld) return;
    const timer = setTimeout(onDone, shownFor);
    return () => clearTimeout(timer);
  }, [onDone, shownFor, isHeld]);

  return (
    <section className="panel outcome">
      <div className="verdict" role="status">
        {!mayRejoin && !restart && (
          <span className={`seal ${hasReward ? "bad" : TONES[state]}`}>{hasReward ? <Gift /> : ICONS[state]}</span>
        )}
        <h2>{state === "sent" ? doneTitle : t(state === "waiting" ? "savedTitle" : "keptTitle")}</h2>
        {state === "waiting" && <p className="lead">{t("savedBody")}</p>}
        {kind === "reward" && device.card.reward && <p className="prize">{device.card.reward}</p>}
        {offer && <p className="prize">{offer}</p>}
        {card && <Progress card={card} />}
        <ErrorNotice error={error ?? null} />
      </div>
      {phone && mayRejoin && (
        <div className="card stack late">
          <strong>{t("rejoinAsk")}</strong>
          <small>{device.consentWording}</small>
          <Button onClick={() => onTask(rejoinTask(phone, card))}>{t("rejoinYes")}</Button>
        </div>
      )}
      {restart && (
        <div className="card restart">
          {restart.qr && <img src={restart.qr} alt={t("restartCode")} width={132} height={132} />}
          <div className="stack tight">
            <strong>
              {restart.to
                ? t("restartAt", { keyword: restart.keyword, to: restart.to })
                : t("restartByReply", { keyword: restart.keyword })}
            </strong>
            <small>{t("restartWhy")}</small>
          </div>
        </div>
      )}
      {holder && card && hasReward && (
        <div className="actions late">
          <Button tone="primary" onClick={() => onTask(rewardTask(holder, card))}>
            <Gift /> {t("redeem")}
          </Button>
        </div>
      )}
      {onStamp && (
        <div className="actions late">
          <Button tone={hasReward ? "plain" : "primary"} onClick={onStamp}>
            <Stamp /> {t("stamp")}
          </Button>
        </div>
      )}
      <div className="actions late">
        {undoable && (
          <Button tone="quiet" onClick={() => onTask(undoTask(undoable))}>
            <Undo2 /> {t("undo")}
          </Button>
        )}
        <Button
          className={isHeld ? "" : "countdown"}
          style={{ "--time": `${shownFor}ms` } as CSSProperties}
          onClick={onDone}
          autoFocus
        >
          {t("done")}
        </Button>
      </div>
    </section>
  );
}
