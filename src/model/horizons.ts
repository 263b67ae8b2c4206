/** The days for which the chance of the next visit is given one by one. */
export const FORECAST_DAYS = 28;

/** The span of expected visits and spend. The report against the holdout reads its baselines by it too. */
export const OUTLOOK_DAYS = 90;
