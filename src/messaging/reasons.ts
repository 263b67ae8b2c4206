/** Why a customer gets no text, in the owner's words. */
export const REASONS = {
  "no-visits": "They have no visit on record.",
  "no-consent": "They have not agreed to texts.",
  "opted-out": "They opted out.",
  "no-phone": "Their phone number is not known.",
  unreachable: "Texts to their number keep failing.",
  "no-way-out": "They could not opt out: their replies would not arrive, and there is no public address for a link.",
  left: "They ended their membership.",
  booked: "They have a booking.",
  "campaign-off": "The campaign is switched off.",
  "too-unsure": "Their rhythm is not known well enough yet.",
  "already-texted": "They have had this text since their last visit.",
  "no-likely-day": "On no permitted day is a visit likely enough.",
  "not-overdue": "They are not overdue.",
  churned: "They have been away too long.",
  "came-back": "They have already come a second time.",
  "no-reward-near": "They are more than one stamp from a reward.",
  history: "Its moment lies in history that was imported or restored.",
  "awaiting-file": "It waits for the next import to show whether they have come.",
  "files-stopped": "The imported visits are more than two weeks old.",
  "moment-passed": "Its moment has passed.",
  "no-permitted-day": "The hours, closed days and cap leave no day for it.",
  "another-first": "Another campaign's text comes first.",
  "over-budget": "This month's budget is used up.",
  "saving-budget": "What is left of this month's budget is kept for better candidates.",
} as const;

export type Reason = keyof typeof REASONS;
