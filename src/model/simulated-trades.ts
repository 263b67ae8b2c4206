/** How a simulated shop's customers behave. With `habitShare` and `drift` at 0 and no closed day, it is layer 1 exactly. */
export interface ShopBehaviour {
  /** A customer's visits a day are Gamma(shape r, rate alpha · m^alphaPower), where m is their regularity. */
  r: number;
  alpha: number;
  alphaPower: number;
  /** A customer's chance of leaving after each visit is Beta(a, b). */
  a: number;
  b: number;
  /** Gaps are Gamma of shape m, and each m has this weight among customers. */
  regularities: readonly { m: number; weight: number }[];
  /** The share of customers who were regulars before the log began; the rest arrive evenly through it. */
  establishedShare: number;
  /** The share of customers who have a favourite weekday. */
  habitShare: number;
  /** The standard deviation of the change in a customer's log rate over a year. */
  drift: number;
  /** 0 is Monday and 6 is Sunday. */
  closedWeekdays: readonly number[];
  /** The median amount of a visit, in minor units. */
  typicalAmount: number;
}

function regularities(...weights: number[]): ShopBehaviour["regularities"] {
  return weights.map((weight, index) => ({ m: 2 ** (index - 1), weight }));
}

// These are set apart from the forecast's presets, so that no test hands the model its own answer.
export const SIMULATED_TRADES = {
  cafe: {
    r: 1.6,
    alpha: 16,
    alphaPower: -0.1,
    a: 0.45,
    b: 1.3,
    regularities: regularities(0.1, 0.5, 0.25, 0.1, 0.05, 0),
    establishedShare: 0.15,
    habitShare: 0.3,
    drift: 0.4,
    closedWeekdays: [],
    typicalAmount: 550,
  },
  restaurant: {
    r: 2.2,
    alpha: 70,
    alphaPower: -0.15,
    a: 0.8,
    b: 2.2,
    regularities: regularities(0.1, 0.45, 0.3, 0.1, 0.05, 0),
    establishedShare: 0.2,
    habitShare: 0.5,
    drift: 0.3,
    closedWeekdays: [0],
    typicalAmount: 3800,
  },
  salon: {
    r: 8,
    alpha: 420,
    alphaPower: -0.1,
    a: 0.8,
    b: 4,
    regularities: regularities(0, 0.05, 0.1, 0.2, 0.3, 0.35),
    establishedShare: 0.4,
    habitShare: 0.6,
    drift: 0.1,
    closedWeekdays: [0, 6],
    typicalAmount: 5500,
  },
  retail: {
    r: 1.3,
    alpha: 60,
    alphaPower: -0.2,
    a: 0.9,
    b: 2.5,
    regularities: regularities(0.25, 0.5, 0.2, 0.05, 0, 0),
    establishedShare: 0.15,
    habitShare: 0.2,
    drift: 0.4,
    closedWeekdays: [],
    typicalAmount: 2900,
  },
} as const satisfies Record<string, ShopBehaviour>;
