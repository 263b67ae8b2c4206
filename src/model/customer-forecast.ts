import { type ChurnQuery, type ChurnState, type ChurnTimeline, churnTimeline } from "./churn-rule.js";
import type { Day } from "./day.js";
import type { DayLayer } from "./day-layer/day-layer.js";
import { Absence, Habits } from "./day-layer/habits.js";
import { countThrough, type OpenDays } from "./open-days.js";
import { gapsOf } from "./population.js";
import type { Cycle, GapWindow, Posterior, Prior } from "./posterior.js";
import { type Reason, reasonFor } from "./reason.js";
import type { ModelKind, StoreModel } from "./store-model.js";

/** The days for which the chance of the next visit is given one by one. */
export const FORECAST_DAYS = 28;

/** How many days ahead visits and spend are forecast. The comparison with the holdout relies on the same span. */
export const OUTLOOK_DAYS = 90;

/** The filter's cutoff: the most that half the cycle's credible interval may span. */
export const DEFAULT_CUTOFF_DAYS: Record<ModelKind, number> = { default: 28, classic: 14 };

/** Expected visits follow layer 2 this far, and the cheaper layer 1 after that. */
const DETAILED_DAYS = 28;

export interface StoreContext {
  model: StoreModel;
  prior: Prior;
  open: OpenDays;
  holidays: ReadonlySet<Day>;
  dayLayer: DayLayer | null;
}

/** One customer's forecast. Each part is worked out when first read. `asOf` is a day with no visit yet. */
export class CustomerForecast {
  readonly lastVisit: Day;
  private knownPosterior?: Posterior;
  private absence?: Absence;
  /** The hazards of consecutive days from `firstHazardDay`, kept because callers ask for days in order. */
  private hazards: number[] = [];
  private firstHazardDay = 0;

  constructor(
    readonly visitDays: readonly Day[],
    private readonly store: StoreContext,
  ) {
    if (visitDays.length === 0) throw new RangeError("A forecast needs at least one visit day.");
    this.lastVisit = visitDays[visitDays.length - 1];
  }

  get posterior(): Posterior {
    this.knownPosterior ??= this.store.prior.given(gapsOf(this.visitDays, this.store.open));
    return this.knownPosterior;
  }

  get cycle(): Cycle {
    return this.posterior.cycle;
  }

  /** The 80% window of the next visit if they come back, in calendar days after the last, both ends included. */
  get window(): GapWindow {
    const { low, high } = this.posterior.window;
    const { open } = this.store;
    return {
      low: open.after(this.lastVisit, low) - this.lastVisit,
      high: open.after(this.lastVisit, high) - this.lastVisit,
    };
  }

  get reason(): Reason {
    return reasonFor(this.visitDays, this.cycle.days, this.store.model.source === "preset");
  }

  /** Whether we know their cycle well enough to time a text by it. */
  isEligible(cutoffDays: number = DEFAULT_CUTOFF_DAYS[this.store.model.kind]): boolean {
    return this.visitDays.length > 1 && (this.cycle.high - this.cycle.low) / 2 <= cutoffDays;
  }

  /** The chance that they have not left for good. */
  active(asOf: Day): number {
    return this.posterior.active(this.daysAway(asOf));
  }

  /** The chance of a visit on `day`, if there was none since the last. */
  hazard(day: Day): number {
    if (day < this.firstHazardDay || day > this.firstHazardDay + this.hazards.length) {
      this.firstHazardDay = day;
      this.hazards = [];
    }
    const index = day - this.firstHazardDay;
    if (index === this.hazards.length) this.hazards.push(this.workOutHazard(day));
    return this.hazards[index];
  }

  /** The chance of a visit in the `days` days from `asOf`. */
  chanceWithin(asOf: Day, days: number): number {
    let stillAway = 1;
    for (let day = asOf; day < asOf + days; day++) stillAway *= 1 - this.hazard(day);
    return 1 - stillAway;
  }

  /** The chance that the next visit falls on `asOf`, the day after, and so on. */
  nextVisitByDay(asOf: Day, horizon: number): number[] {
    const chances: number[] = [];
    let stillAway = 1;
    for (let day = asOf; day < asOf + horizon; day++) {
      const chance = stillAway * this.hazard(day);
      chances.push(chance);
      stillAway -= chance;
    }
    return chances;
  }

  /** Visit days expected in the `days` days from `asOf`. */
  expectedVisits(asOf: Day, days: number): number {
    const { posterior } = this;
    const away = this.daysAway(asOf);
    const openDaysIn = (span: number): number => this.store.open.between(asOf - 1, asOf + span - 1);
    let expected = 0;
    let stillAway = 1;
    // The days are cut into slices that double in length. If the next visit falls in a slice, the visits after it are
    // counted as though it fell in the slice's middle.
    for (let start = 0, end = 0; start < days; start = end) {
      end = Math.min(days, Math.max(1, 2 * start), start < DETAILED_DAYS ? DETAILED_DAYS : Infinity);
      const [before, through] = [openDaysIn(start), openDaysIn(end)];
      const returns =
        start < DETAILED_DAYS
          ? this.chanceWithin(asOf + start, end - start)
          : posterior.returnChance(away + before, through - before);
      const middle = (before + 1 + through) / 2;
      expected += stillAway * returns * (1 + posterior.visitsAfterReturn(away + middle, openDaysIn(days) - middle));
      stillAway *= 1 - returns;
    }
    return expected;
  }

  churn(query: ChurnQuery): ChurnTimeline {
    const { visitDays, store } = this;
    const posteriorAfter = (visits: number): Posterior =>
      visits === visitDays.length ? this.posterior : store.prior.given(gapsOf(visitDays, store.open, visits));
    return churnTimeline(visitDays, posteriorAfter, store.open, query);
  }

  /** The state at the end of `day`. Only the last two visits bear on it, so this is cheaper than the whole timeline. */
  state(day: Day): ChurnState {
    const visits = countThrough(this.visitDays, day);
    const from = visits > 1 ? { day: this.visitDays[visits - 2] + 1, state: "retained" as const } : undefined;
    return this.churn({ from, through: day }).state;
  }

  private workOutHazard(day: Day): number {
    const { open, holidays, dayLayer } = this.store;
    if (day <= this.lastVisit || open.isClosed(day)) return 0;
    const { posterior } = this;
    if (!dayLayer) return posterior.returnChance(this.daysAway(day), 1);
    this.absence ??= new Absence(dayLayer.traffic, holidays, Habits.of(this.visitDays, open), posterior);
    return dayLayer.hazard(this.absence, day, this.daysAway(day));
  }

  private daysAway(asOf: Day): number {
    return Math.max(0, this.store.open.between(this.lastVisit, asOf - 1));
  }
}
