import type { CSSProperties, ReactNode } from "react";
import { Link } from "wouter";
import type { ChurnState } from "../../../model/churn-rule.js";
import { useWords } from "../../shared/language.js";
import { useFormat } from "../parts/format.js";
import { STATES } from "../parts/shop.words.js";
import { STATE_MARKS, STILL_AROUND } from "../parts/state-marks.js";

function markOf(state: ChurnState): CSSProperties {
  return { "--mark": `var(--${STATE_MARKS[state]})` } as CSSProperties;
}

export function StateBar({ states }: { states: Record<ChurnState, number> }): ReactNode {
  const t = useWords(STATES);
  const format = useFormat();
  return (
    <div className="stack tight">
      <div className="state-bar">
        {STILL_AROUND.filter((state) => states[state] > 0).map((state) => (
          <span key={state} style={{ ...markOf(state), flexGrow: states[state] }} />
        ))}
      </div>
      <div className="state-key">
        {STILL_AROUND.map((state) => (
          <Link key={state} href={`/customers?state=${state}`} style={markOf(state)}>
            <b>{format.number(states[state])}</b>
            <small>{t(state)}</small>
          </Link>
        ))}
      </div>
    </div>
  );
}
