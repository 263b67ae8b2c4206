import { CircleCheck, CircleX, Info, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { Check } from "../../../messaging/doctor.js";
import type { StoreView } from "../../../reports/store-overview.js";
import { useWords } from "../../shared/language.js";
import { Notice } from "../../shared/notice.js";
import { ActionButton } from "../parts/action-button.js";
import { FormButton } from "../parts/dialog-button.js";
import { Loaded } from "../parts/loaded.js";
import { Card, type Tone } from "../parts/page.js";
import { call, useGet } from "../parts/server.js";
import { useSession } from "../parts/session.js";
import { FINDINGS } from "./findings.words.js";
import { LIVE } from "./going-live.words.js";
import { LineAccount } from "./line-account.js";
import { Budget, TwilioAccount } from "./sending.js";

const MARKS: Record<Check["status"], [LucideIcon, Tone]> = {
  ok: [CircleCheck, "good"],
  advice: [Info, "warn"],
  blocks: [CircleX, "bad"],
};

function Checklist({ checks }: { checks: Check[] }): ReactNode {
  const t = useWords(LIVE);
  const finding = useWords(FINDINGS);
  return (
    <ul className="list">
      {checks.map(({ id, status, code, subject, channel, canFix }) => {
        const [Icon, tone] = MARKS[status];
        return (
          <li key={`${channel} ${id} ${code}`} className="list-row">
            <span className={`avatar ${tone}`} role="img" aria-label={t(status)}>
              <Icon />
            </span>
            <span className="list-main">{finding(code, { subject })}</span>
            {canFix && (
              <FormButton
                title={t("fix")}
                submit={t("fix")}
                onSubmit={() => call("POST", "/v1/store/doctor/fix", { channel, code })}
              >
                <p>{t("fixHint")}</p>
              </FormButton>
            )}
          </li>
        );
      })}
    </ul>
  );
}

function Switches({
  store: { live, pausedReason, pausedByFault },
  isReady,
}: {
  store: StoreView;
  isReady: boolean;
}): ReactNode {
  const t = useWords(LIVE);
  const isPaused = pausedReason !== null;
  const status = isPaused ? "paused" : live ? "live" : "previews";
  const setLive = (): Promise<unknown> => call("PUT", "/v1/store/live", { live: !live });
  return (
    <Card title={t(status)} note={t(`${status}Note`)}>
      {pausedByFault && (
        <Notice tone="bad">
          {t("fault")} <span lang="en">{pausedReason}</span>
        </Notice>
      )}
      <div className="row">
        {!live && isReady && (
          <FormButton title={t("goLive")} tone="primary" submit={t("startTexting")} onSubmit={setLive}>
            <p>{t("goLiveHint")}</p>
          </FormButton>
        )}
        {(live || isPaused) && (
          <ActionButton tone="primary" act={() => call("PUT", "/v1/store/paused", { paused: !isPaused })}>
            {t(isPaused ? "resume" : "pause")}
          </ActionButton>
        )}
        {live && <ActionButton act={setLive}>{t("toPreviews")}</ActionButton>}
        {!live && !isReady && <small>{t("notReady")}</small>}
      </div>
    </Card>
  );
}

export function GoingLive({ store }: { store: StoreView }): ReactNode {
  const t = useWords(LIVE);
  const { demo } = useSession().store;
  const doctor = useGet<Check[]>("/v1/store/doctor");
  const isReady = doctor.data?.every(({ status }) => status !== "blocks") ?? false;
  return (
    <div className="columns">
      <div className="stack">
        <Switches store={store} isReady={isReady} />
        <Card title={t("checklist")}>
          <Loaded query={doctor}>{(checks) => <Checklist checks={checks} />}</Loaded>
        </Card>
      </div>
      <div className="stack">
        {!demo && <TwilioAccount {...store} />}
        <Budget {...store} />
        {!demo && <LineAccount {...store} />}
      </div>
    </div>
  );
}
