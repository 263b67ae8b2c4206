export const CHURN_RULES = ["personal", "monthly", "monthly-without-churn"] as const;

export type ChurnRule = (typeof CHURN_RULES)[number];
