import { type Day, weekdayOf } from "./day.js";
import { createRandom, type Random } from "./random.js";
import { type ShopBehaviour, SIMULATED_TRADES } from "./simulated-trades.js";

export interface ShopOptions extends Partial<ShopBehaviour> {
  trade: keyof typeof SIMULATED_TRADES;
  customers: number;
  /** The log runs for this many days from `start`. */
  days: number;
  start: Day;
  seed: number;
  /** Dates on which the shop is shut, beside its closed weekdays. */
  closedDays?: readonly Day[];
}

/** What a forecast can only estimate. */
export interface CustomerTruth {
  /** Visits a day, at the first visit. */
  rate: number;
  regularity: number;
  leaveChance: number;
  favouriteWeekday: number | null;
  /** Whether their last visit in the log was their last ever. */
  left: boolean;
}

export interface SimulatedCustomer {
  key: string;
  /** In order, without repeats, and never empty. */
  days: Day[];
  /** One for each visit day, in minor units. */
  amounts: number[];
  truth: CustomerTruth;
}

export interface SimulatedShop {
  customers: SimulatedCustomer[];
  start: Day;
  /** The day after the log's last. */
  end: Day;
  closedDays: Day[];
}

interface Setting extends ShopBehaviour {
  random: Random;
  end: Day;
  openDays: Day[];
  closed: ReadonlySet<Day>;
}

/** How often a customer with a favourite weekday moves a visit to it. */
const HABIT_STRENGTH = 0.7;
const SPREAD_BETWEEN_CUSTOMERS = 0.35;
const SPREAD_BETWEEN_VISITS = 0.3;

/** Overrides that leave only layer 1: no habits, no drift, no closed days, and every life seen from its first visit. */
export const LAYER_ONE_ONLY = { habitShare: 0, drift: 0, closedWeekdays: [], establishedShare: 0 } as const;

/** Each customer has a rate, a regularity and a chance of leaving of their own; visits on one date are one visit day. */
export function simulateShop(options: ShopOptions): SimulatedShop {
  const { start, days, customers } = options;
  const behaviour = { ...SIMULATED_TRADES[options.trade], ...options };
  const calendar = Array.from({ length: days }, (_, index) => start + index);
  const closedWeekdays: readonly number[] = behaviour.closedWeekdays;
  const closedDays = calendar.filter(
    (day) => closedWeekdays.includes(weekdayOf(day)) || options.closedDays?.includes(day),
  );
  const closed = new Set(closedDays);
  const openDays = calendar.filter((day) => !closed.has(day));
  if (openDays.length === 0) throw new RangeError("A simulated shop needs at least one open day.");
  const setting: Setting = { ...behaviour, random: createRandom(options.seed), end: start + days, openDays, closed };
  return {
    customers: Array.from({ length: customers }, (_, index) => simulateCustomer(`c${index + 1}`, setting)),
    start,
    end: setting.end,
    closedDays,
  };
}

function simulateCustomer(key: string, setting: Setting): SimulatedCustomer {
  const { random, regularities, openDays } = setting;
  const { m } = regularities[random.pick(regularities.map(({ weight }) => weight))];
  const rate = random.gamma(setting.r, setting.alpha * m ** setting.alphaPower);
  const established = random.uniform() < setting.establishedShare;
  const arrivalDays = established ? Math.min(1 / rate, openDays.length) : openDays.length;
  const first = openDays[Math.floor(random.uniform() * arrivalDays)];
  const truth: CustomerTruth = {
    rate,
    regularity: m,
    // Those who are still coming when the log begins are the ones slow to leave.
    leaveChance: random.beta(setting.a, setting.b + (established ? 10 : 0)),
    favouriteWeekday: random.uniform() < setting.habitShare ? weekdayOf(first) : null,
    left: false,
  };
  const { days, left } = simulateVisits(first, truth, setting);
  truth.left = left;
  const usual = setting.typicalAmount * Math.exp(SPREAD_BETWEEN_CUSTOMERS * random.normal());
  const amounts = days.map(() => Math.round(usual * Math.exp(SPREAD_BETWEEN_VISITS * random.normal())));
  return { key, days, amounts, truth };
}

function simulateVisits(first: Day, truth: CustomerTruth, setting: Setting): { days: Day[]; left: boolean } {
  const { random, end, closed } = setting;
  const days = [first];
  let time = first + random.uniform();
  let rate = truth.rate;
  while (random.uniform() >= truth.leaveChance) {
    const gap = random.gamma(truth.regularity, truth.regularity * rate);
    time += gap;
    if (time >= end) return { days, left: false };
    if (setting.drift > 0) rate *= Math.exp(setting.drift * Math.sqrt(gap / 365) * random.normal());
    const last = days[days.length - 1];
    let day = Math.floor(time);
    if (truth.favouriteWeekday !== null && random.uniform() < HABIT_STRENGTH) {
      const favourite = day + ((truth.favouriteWeekday - weekdayOf(day) + 10) % 7) - 3;
      if (favourite > last) day = favourite;
    }
    // A visit that finds the shop shut is made on the next open day, if that is within a week, or else lost.
    const giveUp = day + 7;
    while (day < giveUp && closed.has(day)) day++;
    if (day >= end) return { days, left: false };
    if (day > last && day < giveUp) days.push(day);
  }
  return { days, left: true };
}
