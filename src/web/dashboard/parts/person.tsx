import { UserRound } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { ChurnState } from "../../../model/churn-rule.js";
import type { Reason } from "../../../model/reason.js";
import { useWords } from "../../shared/language.js";
import { useFormat } from "./format.js";
import { Badge, type Tone } from "./page.js";
import { RHYTHM, STATES } from "./shop.words.js";

const STATE_TONES: Record<ChurnState, Tone> = {
  new: "info",
  retained: "good",
  dormant: "warn",
  returned: "bad",
  churned: "neutral",
  left: "neutral",
};

const AVATAR_TONES: Tone[] = ["good", "warn", "info", "bad"];

export function StateBadge({ state }: { state: ChurnState }): ReactNode {
  return <Badge tone={STATE_TONES[state]}>{useWords(STATES)(state)}</Badge>;
}

export function Rhythm({ every, usualWeekday }: Pick<Reason, "every" | "usualWeekday">): ReactNode {
  const t = useWords(RHYTHM);
  const format = useFormat();
  const cycle = t(every.unit, { n: every.count });
  return usualWeekday === null ? cycle : t("habit", { cycle, weekday: format.weekday(usualWeekday) });
}

/** A name gives its initial. A code or a number has none. */
function Avatar({ id, label }: { id: number; label: string }): ReactNode {
  return (
    <span className={`avatar ${AVATAR_TONES[id % AVATAR_TONES.length]}`} aria-hidden>
      {/^\p{L}(?!.*\d)/u.exec(label)?.[0].toUpperCase() ?? <UserRound />}
    </span>
  );
}

interface PersonRowProps {
  customerId: number;
  label: string;
  /** At the end of the row. */
  figure?: ReactNode;
  /** What the owner might do. */
  advice?: string;
  children?: ReactNode;
}

export function PersonRow({ customerId, label, figure, advice, children }: PersonRowProps): ReactNode {
  return (
    <li>
      <Link href={`/customers/${customerId}`} className={advice ? "list-row top" : "list-row"}>
        <Avatar id={customerId} label={label} />
        <span className="list-main">
          <strong>{label}</strong>
          {children}
          {advice && <small className="advice">{advice}</small>}
        </span>
        {figure && <span className="list-figure">{figure}</span>}
      </Link>
    </li>
  );
}
