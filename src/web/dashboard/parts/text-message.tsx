import type { ReactNode } from "react";
import type { MessageView, PlannedText } from "../../../messaging/outbox.js";
import { useWords } from "../../shared/language.js";
import { useFormat } from "./format.js";
import { Badge, type Tone } from "./page.js";
import { PersonRow } from "./person.js";
import { TEXT_KINDS, TEXT_REASONS, TEXT_STATUSES, type TextKind, type TextReason } from "./texts.words.js";

const TONES: Record<MessageView["status"], Tone> = {
  preview: "info",
  held_out: "neutral",
  dropped: "neutral",
  queued: "warn",
  sending: "warn",
  unknown: "warn",
  accepted: "good",
  sent: "good",
  delivered: "good",
  failed: "bad",
  unsent: "bad",
};

/** A text that did not leave is drawn in outline, so that it is never taken for one that did. */
export function TextMessage(text: Pick<MessageView, "kind" | "status" | "body" | "reasonCode">): ReactNode {
  const [kinds, statuses, reasons] = [useWords(TEXT_KINDS), useWords(TEXT_STATUSES), useWords(TEXT_REASONS)];
  const tone = TONES[text.status];
  return (
    <div className="text-message">
      <p className="row">
        <small>{kinds(text.kind as TextKind)}</small>
        <Badge tone={tone}>{statuses(text.status)}</Badge>
      </p>
      {text.body && <p className={tone === "good" ? "bubble" : "bubble outline"}>{text.body}</p>}
      {text.reasonCode && text.reasonCode in TEXT_REASONS && <small>{reasons(text.reasonCode as TextReason)}</small>}
    </div>
  );
}

export function PlannedTexts({ texts }: { texts: PlannedText[] }): ReactNode {
  const kinds = useWords(TEXT_KINDS);
  const format = useFormat();
  return (
    <ul className="list">
      {texts.map(({ customerId, to, campaign, at }) => (
        <PersonRow key={customerId} customerId={customerId} label={to}>
          <small>
            {format.dateTime(at)} · {kinds(campaign as TextKind)}
          </small>
        </PersonRow>
      ))}
    </ul>
  );
}
