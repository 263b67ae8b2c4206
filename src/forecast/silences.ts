import { inferClosedDays, LONG_CLOSURE_DAYS } from "../model/closures.js";
import { type Day, weekdayOf } from "../model/day.js";
import { sum } from "../model/statistics.js";
import type { Db } from "../platform/database/sql.js";
import type { Store } from "../stores/store.js";
import { awaitedFiles, type FileSpan } from "../visits/coverage.js";
import { findVisitSpan, loadTraffic, type Traffic } from "./histories.js";

// Why a store has days without visits. Neither a closure nor a hole in its data is anybody's absence.

export interface Silences {
  shutDays: Day[];
  missingDays: Day[];
  openDays: Day[];
}

type Span = Pick<FileSpan, "first" | "last">;

const RECENT_DAYS = 84;
/** Enough for the longest closure, the usual trade before it, and the weeks after it. */
const LONG_VIEW_DAYS = 6 * RECENT_DAYS;
const USUAL_WEEKS = 8;
const LEAST_DAYS_TO_JUDGE = 28;
/** Days between two sources are missing if this many visitors would usually have come on them. */
const LEAST_MISSED_VISITORS = 7;
const LONGEST_HOLE_DAYS = 365;

const daysIn = ({ first, last }: Span): Day[] => Array.from({ length: last - first + 1 }, (_, index) => first + index);
const inOrder = (days: Day[]): Day[] => [...new Set(days)].sort((a, b) => a - b);

/** Sorted days, cut into runs of consecutive ones. */
export function runsOf(days: readonly Day[]): Day[][] {
  const runs: Day[][] = [];
  for (const [index, day] of days.entries()) {
    if (days[index - 1] === day - 1) runs[runs.length - 1].push(day);
    else runs.push([day]);
  }
  return runs;
}

/** Whether the shop is taken to be shut still, though nobody said so. */
export function seemsShutOn(store: Store, today: Day): boolean {
  return store.row.shutDays.at(-LONG_CLOSURE_DAYS) === today - LONG_CLOSURE_DAYS;
}

/** `day`, or if it falls in the first week after a long closure or hole, the day after that week. */
export function pastReopeningWeek({ row, closureDays }: Store, day: Day): Day {
  const isOff = (one: Day): boolean =>
    closureDays.has(one) || row.shutDays.includes(one) || row.missingDays.includes(one);
  for (let reopened = day; reopened > day - 7; reopened--) {
    if (daysIn({ first: reopened - LONG_CLOSURE_DAYS, last: reopened - 1 }).every(isOff)) return reopened + 7;
  }
  return day;
}

/** Reads further back only if the recent months cannot show the usual trade. `from` is the first day read. */
async function loadEnoughTraffic(db: Db, store: Store): Promise<{ traffic: Traffic[]; from: Day }> {
  const visits = await findVisitSpan(db, store.id);
  if (!visits) return { traffic: [], from: -Infinity };
  let from = visits.last + 1 - RECENT_DAYS;
  const traffic = await loadTraffic(db, store.id, from, visits.last);
  const busyDays = [from - 1, ...traffic.map(({ day }) => day), visits.last + 1];
  const hasLull = busyDays.some((day, index) => busyDays[index + 2] - day > LONG_CLOSURE_DAYS);
  const earliest = Math.max(visits.first, visits.last + 1 - LONG_VIEW_DAYS);
  for (; (hasLull || store.row.rebuildWanted) && from > earliest; from -= RECENT_DAYS) {
    traffic.unshift(...(await loadTraffic(db, store.id, from - RECENT_DAYS, from - 1)));
  }
  return { traffic, from };
}

/** After the files end, only posted visits can tell of a closure, and only against their own usual number. */
function findEmptyDays(store: Store, traffic: Traffic[], today: Day): Day[] {
  const by = (count: "visitors" | "posted"): Map<Day, number> => new Map(traffic.map((one) => [one.day, one[count]]));
  const files = awaitedFiles(store);
  if (!files) return inferClosedDays(by("visitors"), today - 1);
  const after = files.isOnlySource ? [] : inferClosedDays(by("posted"), today - 1).filter((day) => day > files.through);
  return [...inferClosedDays(by("visitors"), Math.min(files.through, today - 1)), ...after];
}

/** The spans between one source's last day and the next one's first. */
function findHoles(store: Store, traffic: Traffic[], files: FileSpan[], today: Day): Span[] {
  const postedDays = traffic.filter(({ posted }) => posted > 0).map(({ day }) => day);
  const last = awaitedFiles(store)?.isOnlySource ? postedDays[postedDays.length - 1] : today;
  const spans: Span[] = postedDays.length > 0 ? [...files, { first: postedDays[0], last }] : files;
  const holes: Span[] = [];
  let reached: Day | null = null;
  for (const span of spans.toSorted((a, b) => a.first - b.first)) {
    if (reached !== null && span.first > reached + 1)
      holes.push({ first: Math.max(reached + 1, span.first - LONGEST_HOLE_DAYS), last: span.first - 1 });
    reached = Math.max(reached ?? span.last, span.last);
  }
  return holes;
}

/** A weekly day off between two files, or a few days in a very quiet shop, hide nothing. */
function hidesVisits(hole: Span, traffic: Traffic[]): boolean {
  const usual = [0, 0, 0, 0, 0, 0, 0];
  for (const { day, visitors } of traffic) {
    if (day < hole.first && day >= hole.first - 7 * USUAL_WEEKS) usual[weekdayOf(day)] += visitors / USUAL_WEEKS;
  }
  return sum(daysIn(hole).map((day) => usual[weekdayOf(day)])) >= LEAST_MISSED_VISITORS;
}

/** The days before today on which the shop seems to have been shut, and those that no source covers. */
export async function explainSilences(db: Db, store: Store, files: FileSpan[], today: Day): Promise<Silences> {
  const { row } = store;
  const { traffic, from } = await loadEnoughTraffic(db, store);
  // What lies too far back to be judged again stands, unless the history has changed.
  const settled = (days: Day[], least: number): Day[] =>
    runsOf(row.rebuildWanted ? [] : days)
      .filter((run) => run.length >= least && run[0] < from + LEAST_DAYS_TO_JUDGE)
      .flat();

  const empty = new Set([...settled(row.shutDays, LONG_CLOSURE_DAYS), ...findEmptyDays(store, traffic, today)]);
  const holes = findHoles(store, traffic, files, today).filter(
    (hole) => empty.has(hole.last) || hidesVisits(hole, traffic),
  );
  const missing = new Set([...settled(row.missingDays, 1), ...holes.flatMap(daysIn)]);
  const unexplained = inOrder([...empty].filter((day) => !missing.has(day)));

  // The owner's "no" holds for as long as that silence goes on.
  const open = new Set(row.openDays);
  for (const day of unexplained) if (open.has(day - 1)) open.add(day);
  return {
    shutDays: unexplained.filter((day) => !open.has(day)),
    missingDays: inOrder([...missing]),
    openDays: inOrder([...open]),
  };
}
