import { type Day, weekdayOf } from "../day.js";
import { INPUT, InputRow, type NamedCoefficients, orderCoefficients } from "./coefficients.js";
import { type Absence, Fading, type StoreTraffic, VISIT_MEMORIES } from "./habits.js";

const LEAST_HAZARD = 1e-5;
const MOST_HAZARD = 0.99;
const LEAST_ACTIVE = 1e-3;
/**
 * The store's recent level of traffic is tracked over two spans. Future days are given the level of LEVEL_LAG days
 * ago.
 */
const LEVEL_MEMORIES = [new Fading(21), new Fading(90)];
const LEVEL_LAG = 7;
const WEEKLY_HABIT = new Fading(45);
const WEEKS_COUNTED = 8;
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

function addCalendar(row: InputRow, absence: Absence, day: Day): void {
  const { traffic, holidays, habits } = absence;
  if (holidays.has(day)) row.add(INPUT.holiday, 1);
  const age = day > traffic.lastDay ? LEVEL_LAG : traffic.lastDay - day;
  for (let k = 0; k < LEVEL_MEMORIES.length; k++) row.add(INPUT.level + k, LEVEL_MEMORIES[k].after(age));

  const lifts = absence.liftsOn(weekdayOf(day));
  row.add(INPUT.storeWeekday, lifts.store);
  row.add(INPUT.ownWeekday, lifts.own);
  row.add(INPUT.loyalWeekday, lifts.own * absence.weekdayLoyalty);
  row.add(INPUT.nearWeekday, lifts.near);

  const since = day - habits.lastVisit;
  if (since % 7 === 0) {
    row.add(INPUT.wholeWeeks, WEEKLY_HABIT.after(since));
    if (since <= 7 * WEEKS_COUNTED) row.add(INPUT.weekCount + since / 7 - 1, 1);
  } else if (since > 1 && (since % 7 === 1 || since % 7 === 6)) {
    row.add(INPUT.nearlyWholeWeeks, 1);
  }
}

/** How closely a gap of this length would repeat their recent ones, or span two of them. */
function addGapLikeness(row: InputRow, recentGaps: readonly number[], gap: number): void {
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
  const { habits, posterior, early } = absence;
  const active = posterior.active(away);
  const hazard = Math.min(MOST_HAZARD, posterior.returnChance(away, 1) + LEAST_HAZARD);
  const offset = Math.log(hazard / (1 - hazard));
  row.reset(offset);
  row.add(INPUT.constant, 1);
  row.add(INPUT.hazard, offset + 4);
  row.add(INPUT.active, Math.log(active + LEAST_ACTIVE) + 1);
  row.add(INPUT.pausing, posterior.pausing(away));
  addCalendar(row, absence, day);

  const gap = away + 1;
  for (let k = 0; k < VISIT_MEMORIES.length; k++) {
    row.add(INPUT.faded + k, Math.log(1 + habits.fadedVisits[k] * VISIT_MEMORIES[k].after(gap)) - 0.3 * (k + 1));
  }

  const logGap = Math.log(gap);
  if (habits.visits === 1) {
    row.add(INPUT.oneTime, 1);
    row.add(INPUT.oneTimeHazard, offset + 5);
    row.add(INPUT.oneTimeEarly, early);
    row.add(INPUT.oneTimeLogAway, logGap - 3);
    addSpline(row, INPUT.oneTimeAway, AWAY_KNOTS, logGap);
    return;
  }
  row.add(INPUT.visits, absence.logVisits - 1);
  if (habits.visits === 2) row.add(INPUT.secondVisit, 1);
  row.add(INPUT.tenure, absence.logTenure);
  row.add(INPUT.early, early);
  row.add(INPUT.logAway, logGap - 3);
  addSpline(row, INPUT.away, AWAY_KNOTS, logGap);
  addSpline(row, INPUT.lateness, LATENESS_KNOTS, logGap - habits.logRecentGap);
  addGapLikeness(row, habits.recentGaps, gap);
}

/** Layer 2 as fitted to a store: a logistic regression of "came today" that corrects layer 1's hazard. */
export interface DayModel {
  traffic: StoreTraffic;
  coefficients: NamedCoefficients;
}

export class DayLayer {
  readonly traffic: StoreTraffic;
  private readonly coefficients: Float64Array;
  private readonly row = new InputRow();

  constructor({ traffic, coefficients }: DayModel) {
    this.traffic = traffic;
    this.coefficients = orderCoefficients(coefficients);
  }

  hazard(absence: Absence, day: Day, away: number): number {
    writeInputs(this.row, absence, day, away);
    return 1 / (1 + Math.exp(-this.row.logit(this.coefficients)));
  }
}
