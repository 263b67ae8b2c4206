import type { ChurnState } from "../../../model/churn-rule.js";

/** The style sheet's colour for each state, in bars and charts alike. */
export const STATE_MARKS = {
  new: "sky",
  retained: "leaf",
  returned: "stamp",
  dormant: "gold",
  churned: "edge",
  left: "muted",
} as const satisfies Record<ChurnState, string>;

/** From arriving to leaving. */
export const STATE_ORDER = Object.keys(STATE_MARKS) as ChurnState[];

export const STILL_AROUND = STATE_ORDER.filter((state) => state !== "churned" && state !== "left");
