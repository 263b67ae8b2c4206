import { MessageCircle } from "lucide-react";
import type { ReactNode } from "react";
import type { OwnerDecision } from "../../../messaging/inbox/doubtful-replies.js";
import type { ReplyView } from "../../../messaging/outbox.js";
import { useWords } from "../../shared/language.js";
import { ActionButton } from "../parts/action-button.js";
import { FormButton } from "../parts/dialog-button.js";
import { useFormat } from "../parts/format.js";
import { Empty, Loaded } from "../parts/loaded.js";
import { Badge, Card } from "../parts/page.js";
import { call, useGet } from "../parts/server.js";
import { useIsOwner } from "../parts/session.js";
import { Exchange } from "./outbox.js";
import { OUTBOX } from "./outbox.words.js";

function Decision({ id, body }: ReplyView): ReactNode {
  const t = useWords(OUTBOX);
  const decide = (decision: OwnerDecision): Promise<unknown> =>
    call("POST", `/v1/replies/${encodeURIComponent(id)}/decision`, { decision });
  return (
    <div className="row">
      <FormButton title={t("stopTheirs")} submit={t("stopTheirs")} onSubmit={() => decide("stop")}>
        <p className="bubble reply">{body}</p>
        <p>{t("stopIsFinal")}</p>
      </FormButton>
      <ActionButton act={() => decide("ordinary")}>{t("keepTexting")}</ActionButton>
    </div>
  );
}

function Reply(reply: ReplyView): ReactNode {
  const t = useWords(OUTBOX);
  const format = useFormat();
  const isOwner = useIsOwner();
  const { customerId, phone, at, body, intent, decision, decideBy } = reply;
  return (
    <Exchange customerId={customerId} who={phone} at={at}>
      <p className="bubble reply">{body}</p>
      {(intent === "stop" || decision === "stop" || decision === "opted_out") && (
        <Badge tone="bad">{t("stopped")}</Badge>
      )}
      {decision === "lapsed" && <Badge tone="bad">{t("lapsed")}</Badge>}
      {intent === "start" && <Badge tone="good">{t("started")}</Badge>}
      {(decision === "ordinary" || decision === "rejoined") && <Badge tone="good">{t("textsGoOn")}</Badge>}
      {decideBy && (
        <div className="stack">
          <small>{t("decideBy", { time: format.dateTime(decideBy) })}</small>
          {isOwner && <Decision {...reply} />}
        </div>
      )}
    </Exchange>
  );
}

function ReplyList({ replies }: { replies: ReplyView[] }): ReactNode {
  return (
    <ul className="list">
      {replies.map((reply) => (
        <Reply key={reply.id} {...reply} />
      ))}
    </ul>
  );
}

export function Replies(): ReactNode {
  const t = useWords(OUTBOX);
  // Asked for apart, so that no number of newer replies can push one out of sight.
  const undecided = useGet<ReplyView[]>("/v1/replies?undecided=true&limit=200");
  const latest = useGet<ReplyView[]>("/v1/replies?limit=200");
  return (
    <div className="stack narrow">
      <Loaded query={undecided}>
        {(replies) =>
          replies.length > 0 && (
            <Card title={t("undecided")} note={t("undecidedNote")}>
              <ReplyList replies={replies} />
            </Card>
          )
        }
      </Loaded>
      <Loaded query={latest}>
        {(replies) => {
          const settled = replies.filter(({ decideBy }) => decideBy === null);
          if (replies.length > 0 && settled.length === 0) return null;
          return (
            <div className="card">
              {settled.length > 0 ? (
                <ReplyList replies={settled} />
              ) : (
                <Empty icon={MessageCircle}>{t("noReplies")}</Empty>
              )}
            </div>
          );
        }}
      </Loaded>
    </div>
  );
}
