import type { ChurnQuery, ChurnTimeline, ChurnTransition } from "../model/churn-rule.js";
import type { CustomerForecast } from "../model/customer-forecast.js";
import type { Day } from "../model/day.js";
import type { CustomerFacts, StateSince } from "./facts.js";
import { WHOLE_HISTORY } from "./stale-marks.js";

export interface ChurnStep extends StateSince {
  /** The stored transitions from this day on give way to `transitions`. */
  replacesFrom: Day;
  transitions: ChurnTransition[];
  nextChangeDay: Day | null;
}

/** The model's timeline with the end of a membership put in. A visit after that starts a new life. */
function timeline(churn: CustomerForecast["churn"], leftDay: Day | null, { from, through }: ChurnQuery): ChurnTimeline {
  if (leftDay !== null && leftDay <= through && from?.state !== "left" && (from?.day ?? leftDay) <= leftDay) {
    const before = churn({ from, through: leftDay });
    const after = timeline(churn, null, { from: { day: leftDay + 1, state: "left" }, through });
    const leaving: ChurnTransition = { day: leftDay, from: before.state, to: "left" };
    return { ...after, transitions: [...before.transitions, leaving, ...after.transitions] };
  }
  if (from?.state !== "left") return churn({ from, through });
  const life = churn({ from: { day: from.day, state: "churned" }, through });
  const [first, ...rest] = life.transitions;
  return first ? { ...life, transitions: [{ ...first, from: "left" }, ...rest] } : { ...life, state: "left" };
}

/**
 * Carries the stored timeline on to today. It goes back only as far as the visits changed, so that a refit does
 * not rewrite what the owner was told. After `knownOn`, only the end of a membership changes the state.
 */
export function advanceChurn(facts: CustomerFacts, forecast: CustomerForecast, today: Day, knownOn: Day): ChurnStep {
  const { settled, computedOn, changedSince } = facts;
  // A forecast from the future was made while the clock was wrong.
  const from =
    settled && computedOn !== null && computedOn <= today
      ? { day: Math.min(computedOn + 1, changedSince ?? Infinity), state: settled.state }
      : undefined;
  const churn = (query: ChurnQuery): ChurnTimeline =>
    forecast.churn({ ...query, through: Math.min(query.through, knownOn) });
  const { transitions, state, nextChangeDay } = timeline(churn, facts.leftDay, { from, through: today });
  const since = transitions.at(-1)?.day ?? settled?.since ?? today;
  return {
    state,
    since,
    replacesFrom: from?.day ?? WHOLE_HISTORY,
    transitions,
    nextChangeDay: nextChangeDay === null ? null : Math.max(nextChangeDay, today + 1),
  };
}
