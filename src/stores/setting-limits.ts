// Apart from the schema, so that the dashboard's forms can use them without loading it.

export const RANGES = {
  cardSize: { min: 2, max: 100 },
  usualCycleDays: { min: 1, max: 365 },
  leadDays: { min: 0, max: 21 },
  capDays: { min: 3, max: 365 },
  holdoutPercent: { min: 0, max: 50 },
  monthlyBudget: { min: 0, max: 10_000_000 },
  marginPercent: { min: 0, max: 100 },
  offerDays: { min: 1, max: 90 },
} as const;

/** In characters. */
export const LONGEST = {
  reward: 60,
  consentWording: 600,
  footer: 120,
  ownerPhone: 40,
  template: 400,
  offer: 80,
} as const;
