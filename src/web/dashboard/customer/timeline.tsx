import { Gift, type LucideIcon, MessageCircle, Reply, ShieldCheck, Shuffle, Stamp } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { TimelineEvent } from "../../../customers/profile/timeline.js";
import { useWords } from "../../shared/language.js";
import { useFormat } from "../parts/format.js";
import { Card, type Tone } from "../parts/page.js";
import { StateBadge } from "../parts/person.js";
import { ShowMore } from "../parts/show-more.js";
import { TextMessage } from "../parts/text-message.js";
import { EVENTS } from "./customer.words.js";

const AT_FIRST = 8;
const EACH_TIME = 40;

const MARKS: Record<TimelineEvent["type"], [LucideIcon, Tone]> = {
  visit: [Stamp, "bad"],
  card: [Gift, "warn"],
  text: [MessageCircle, "info"],
  reply: [Reply, "info"],
  consent: [ShieldCheck, "good"],
  state: [Shuffle, "neutral"],
};

function Happening({ event }: { event: TimelineEvent }): ReactNode {
  const t = useWords(EVENTS);
  const format = useFormat();
  const line = (...parts: (string | false)[]): string => parts.filter(Boolean).join(" · ");
  switch (event.type) {
    case "visit":
      return line(
        t("visit"),
        event.amount !== null && format.money(event.amount),
        event.stamps > 1 && t("stamps", { n: event.stamps }),
        event.imported && t("imported"),
        event.undone && t("undone"),
      );
    case "card":
      return line(
        t(event.kind),
        t("stamps", { n: event.kind === "reward" ? -event.stamps : event.stamps }),
        event.undone && t("undone"),
      );
    case "text":
      return <TextMessage {...event} />;
    case "reply":
      return <p className="bubble reply">{event.body}</p>;
    case "consent":
      return t(event.action);
    case "state":
      return <StateBadge state={event.to} />;
  }
}

export function Timeline({ events }: { events: TimelineEvent[] }): ReactNode {
  const t = useWords(EVENTS);
  const format = useFormat();
  const [shown, setShown] = useState(AT_FIRST);
  if (events.length === 0) return null;
  return (
    <Card title={t("title")}>
      <ol className="list">
        {[...events.slice(0, shown).entries()].map(([position, event]) => {
          const [Icon, tone] = MARKS[event.type];
          return (
            <li key={position} className="list-row top">
              <span className={`avatar ${tone}`}>
                <Icon />
              </span>
              <div className="list-main">
                <small>{format.yearDate(event.at)}</small>
                <Happening event={event} />
              </div>
            </li>
          );
        })}
      </ol>
      {events.length > shown && <ShowMore onClick={() => setShown(shown + EACH_TIME)} />}
    </Card>
  );
}
