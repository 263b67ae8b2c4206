import { type Day, weekdayOf } from "./day.js";
import { INPUT } from "./day-coefficients.js";
import { type Habits, MEMORY_DAYS } from "./habits.js";
import type { InputRow } from "./input-row.js";
import type { Posterior } from "./posterior.js";

/** What layer 2 knows of the store's traffic. */
export interface StoreTraffic {
  /** The first and last day of the log. */
  firstDay: Day;
  lastDay: Day;
  /** Each weekday's share of the visits, Monday first; never zero. */
  weekdayShares: number[];
}

/** A customer between two visits. */
export interface Absence {
  traffic: StoreTraffic;
  holidays: ReadonlySet<Day>;
  habits: Habits;
  posterior: Posterior;
}

const LEAST_HAZARD = 1e-5;
const MOST_HAZARD = 0.99;
const LEAST_ACTIVE = 1e-3;
/** The store's level is followed over these spans, and the days to come get the level of this many days ago. */
const LEVEL_DAYS = [21, 90];
const LEVEL_LAG = 7;
/** A customer's own weekdays count as much as the store's after this many visits. */
const WEEKDAY_SHRINKAGE = 4;
const WEEKLY_HABIT_DAYS = 45;
const WEEKS_COUNTED = 8;
/** Those first seen this soon in the log are mostly old regulars. */
const EARLY_DAYS = 45;
const AWAY_KNOTS = Float64Array.of(1, 2, 4, 8, 14, 21, 28, 42, 63, 120, 365).map(Math.log);
const LATENESS_KNOTS = Float64Array.of(-1.5, -0.7, -0.3, 0, 0.3, 0.7, 1.5, 3);
const OLDER_GAP_WEIGHT = 0.8;

/** A broken line through the knots, flat beyond them. */
function addSpline(row: InputRow, first: number, knots: Float64Array, x: number): void {
  let upper = 1;
  while (upper < knots.length - 1 && knots[upper] < x) upper++;
  const share = Math.min(1, Math.max(0, (x - knots[upper - 1]) / (knots[upper] - knots[upper - 1])));
  row.add(first + upper - 1, 1 - share);
  row.add(first + upper, share);
}

/** 1 at no distance, and a half at `width`. */
function bump(distance: number, width: number): number {
  return (width * width) / (width * width + distance * distance);
}

/** The log of how much likelier than the store's other customers they are to come on these weekdays. */
function lift(ownVisits: number, storeShare: number, habits: Habits): number {
  return Math.log((ownVisits / storeShare + WEEKDAY_SHRINKAGE) / (habits.weekdayTotal + WEEKDAY_SHRINKAGE));
}

function addCalendar(row: InputRow, { traffic, holidays, habits }: Absence, day: Day): void {
  if (holidays.has(day)) row.add(INPUT.holiday, 1);
  const age = day > traffic.lastDay ? LEVEL_LAG : traffic.lastDay - day;
  for (let k = 0; k < LEVEL_DAYS.length; k++) row.add(INPUT.level + k, Math.exp(-age / LEVEL_DAYS[k]));

  const shares = traffic.weekdayShares;
  const own = habits.weekdayVisits;
  const today = weekdayOf(day);
  const before = (today + 6) % 7;
  const after = (today + 1) % 7;
  const ownLift = lift(own[today], shares[today], habits);
  row.add(INPUT.storeWeekday, Math.log(7 * shares[today]));
  row.add(INPUT.ownWeekday, ownLift);
  row.add(INPUT.loyalWeekday, ownLift * habits.weekdayLoyalty);
  const nearShare = shares[before] + shares[today] + shares[after];
  row.add(INPUT.nearWeekday, lift(own[before] + own[today] + own[after], nearShare, habits));

  const since = day - habits.lastVisit;
  if (since % 7 === 0) {
    row.add(INPUT.wholeWeeks, Math.exp(-since / WEEKLY_HABIT_DAYS));
    if (since <= 7 * WEEKS_COUNTED) row.add(INPUT.weekCount + since / 7 - 1, 1);
  } else if (since > 1 && (since % 7 === 1 || since % 7 === 6)) {
    row.add(INPUT.nearlyWholeWeeks, 1);
  }
}

/** How closely a gap of this length would repeat their recent ones, or span two of them. */
function addEchoes(row: InputRow, recentGaps: readonly number[], gap: number): void {
  let same = 0;
  let close = 0;
  let like = 0;
  let double = 0;
  let total = 1;
  let weight = 1;
  for (const past of recentGaps) {
    if (gap === past) same += weight;
    close += weight * bump(gap - past, 0.5 + 0.1 * past);
    like += weight * bump(gap - past, 0.5 + 0.15 * (past + gap));
    double += weight * bump(gap - 2 * past, 0.5 + 0.15 * past);
    total += weight;
    weight *= OLDER_GAP_WEIGHT;
  }
  row.add(INPUT.sameGap, (2 * same) / total);
  row.add(INPUT.closeGap, (2 * close) / total);
  row.add(INPUT.likeGap, (2 * like) / total - 0.5);
  row.add(INPUT.doubleGap, (2 * double) / total);
}

/**
 * Fills the row with layer 2's inputs for a day that follows `away` open days without a visit. The offset is the
 * logit of layer 1's hazard. The numbers added to inputs bring their usual values near zero.
 */
export function writeInputs(row: InputRow, absence: Absence, day: Day, away: number): void {
  const { traffic, habits, posterior } = absence;
  const active = posterior.active(away);
  const hazard = Math.min(MOST_HAZARD, posterior.returnChance(away, 1) + LEAST_HAZARD);
  const offset = Math.log(hazard / (1 - hazard));
  row.reset(offset);
  row.add(INPUT.constant, 1);
  row.add(INPUT.hazard, offset + 4);
  row.add(INPUT.active, Math.log(active + LEAST_ACTIVE) + 1);
  addCalendar(row, absence, day);

  const gap = away + 1;
  for (let k = 0; k < MEMORY_DAYS.length; k++) {
    row.add(INPUT.faded + k, Math.log(1 + habits.fadedVisits[k] * Math.exp(-gap / MEMORY_DAYS[k])) - 0.3 * (k + 1));
  }

  const logGap = Math.log(gap);
  const early = Math.exp(Math.min(0, traffic.firstDay - habits.firstVisit) / EARLY_DAYS);
  if (habits.visits === 1) {
    row.add(INPUT.oneTime, 1);
    row.add(INPUT.oneTimeHazard, offset + 5);
    row.add(INPUT.oneTimeEarly, early);
    row.add(INPUT.oneTimeLogAway, logGap - 3);
    addSpline(row, INPUT.oneTimeAway, AWAY_KNOTS, logGap);
    return;
  }
  row.add(INPUT.visits, Math.log(habits.visits) - 1);
  if (habits.visits === 2) row.add(INPUT.secondVisit, 1);
  row.add(INPUT.tenure, Math.log(1 + (habits.lastVisit - habits.firstVisit) / 30));
  row.add(INPUT.early, early / Math.sqrt(habits.visits - 1));
  row.add(INPUT.logAway, logGap - 3);
  addSpline(row, INPUT.away, AWAY_KNOTS, logGap);
  addSpline(row, INPUT.lateness, LATENESS_KNOTS, logGap - habits.logRecentGap);
  addEchoes(row, habits.recentGaps, gap);
}
