import type { Day } from "./day.js";
import { countThrough, type OpenDays } from "./open-days.js";
import type { Posterior } from "./posterior.js";

export const CHURN_RULES = ["personal", "monthly", "monthly-without-churn"] as const;

export type ChurnRule = (typeof CHURN_RULES)[number];

export const CHURN_STATES = ["new", "retained", "dormant", "returned", "churned", "left"] as const;
export type ChurnState = (typeof CHURN_STATES)[number];

export interface ChurnTransition {
  day: Day;
  /** Null at the first visit. */
  from: ChurnState | null;
  to: ChurnState;
}

export interface ChurnQuery {
  /** The state at the end of the day before `day`. Without it, the timeline starts at the first visit. */
  from?: { day: Day; state: ChurnState };
  through: Day;
}

export interface ChurnTimeline {
  transitions: ChurnTransition[];
  /** At the end of `through`. */
  state: ChurnState;
  /** No later than the first day after `through` on which time alone changes the state; null if it never does. */
  nextChangeDay: Day | null;
}

const LEAST_PATIENCE = 7;
const USUAL_MOST_PATIENCE = 90;
const LEAST_DAYS_TO_CHURN = 120;
const MOST_DAYS_TO_CHURN = 365;
const LEAST_OUTLOOK = 90;
const HOPELESS = 0.05;

const AFTER_A_VISIT: Record<ChurnState, ChurnState> = {
  new: "retained",
  retained: "retained",
  dormant: "returned",
  returned: "retained",
  churned: "new",
  left: "left",
};

/** The open day after a visit on which a customer is past their window, within bounds. */
function daysToDormant(posterior: Posterior): number {
  const high = posterior.windowEnd;
  const isRare = high > USUAL_MOST_PATIENCE && posterior.gapCount > 0;
  const most = Math.max(USUAL_MOST_PATIENCE, isRare ? Math.floor(2 * posterior.medianCycle) : 0);
  return Math.min(Math.max(LEAST_PATIENCE, Math.min(high, most)) + 1, MOST_DAYS_TO_CHURN - 1);
}

function isSurelyInTime(posterior: Posterior, days: number): boolean {
  return days <= USUAL_MOST_PATIENCE && posterior.windowSurelyReaches(days);
}

/** The first open day on which a return has become unlikely; never the day they turn dormant. */
function daysToChurn(posterior: Posterior): number {
  const outlook = Math.max(LEAST_OUTLOOK, Math.round(3 * posterior.medianCycle));
  const isHopeless = (day: number): boolean => posterior.returnChance(day - 1, outlook) < HOPELESS;
  let low = Math.max(LEAST_DAYS_TO_CHURN, daysToDormant(posterior) + 1);
  let high = isHopeless(low) ? low : MOST_DAYS_TO_CHURN;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isHopeless(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The personal rule. Time changes a state at the start of a day, before that day's visit. */
export function churnTimeline(
  visitDays: readonly Day[],
  posteriorAfter: (visits: number) => Posterior,
  open: OpenDays,
  { from, through }: ChurnQuery,
): ChurnTimeline {
  const transitions: ChurnTransition[] = [];
  let visits = from ? countThrough(visitDays, from.day - 1) : 0;
  let state = from && (visits > 0 || from.state === "left") ? from.state : null;
  const move = (day: Day, to: ChurnState): void => {
    if (to !== state) transitions.push({ day: Math.max(day, from?.day ?? day), from: state, to });
    state = to;
  };

  /** Lets time pass through `until`, and gives the next day on which it may matter. */
  const wait = (until: Day): Day | null => {
    while (state !== null && state !== "churned" && state !== "left") {
      const isDormant = state === "dormant";
      const last = visitDays[visits - 1];
      const earliest = open.after(last, isDormant ? LEAST_DAYS_TO_CHURN : LEAST_PATIENCE + 1);
      // Most gaps end too soon for any change, and two cheap tests show it.
      if (earliest > until && (isDormant || until < through)) return earliest;
      const posterior = posteriorAfter(visits);
      if (!isDormant && until < through && isSurelyInTime(posterior, open.between(last, until))) return until + 1;
      const due = open.after(last, (isDormant ? daysToChurn : daysToDormant)(posterior));
      if (Math.max(due, from?.day ?? due) > until) return Math.max(due, until + 1);
      move(due, isDormant ? "churned" : "dormant");
    }
    return null;
  };

  for (; visits < visitDays.length && visitDays[visits] <= through; visits++) {
    wait(visitDays[visits]);
    move(visitDays[visits], state === null ? "new" : AFTER_A_VISIT[state]);
  }
  const nextChangeDay = wait(through);
  return { transitions, state: state ?? "new", nextChangeDay };
}
