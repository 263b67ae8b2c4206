import { setImmediate as letOthersRun } from "node:timers/promises";
import { z } from "zod";
import { consentSource } from "../../customers/consent/ledger.js";
import { customerPages } from "../../customers/paging.js";
import { loadHistories } from "../../forecast/histories.js";
import { runModel } from "../../forecast/model-thread.js";
import { costOf, usesSchema, usesWhere } from "../../messaging/cost.js";
import { CHURN_STATES } from "../../model/churn-rule.js";
import { type Day, formatDay } from "../../model/day.js";
import { createForecaster } from "../../model/forecaster.js";
import { countThrough } from "../../model/open-days.js";
import { type Db, type Sql, selectRows, sql, timestamp } from "../../platform/database/sql.js";
import { startOfVisitDay } from "../../platform/local-time.js";
import type { Store } from "../../stores/store.js";
import { dataEnd } from "../../visits/coverage.js";
import { noStates } from "../census.js";
import { IS_CHARGED } from "../results.js";
import type { SummaryKind } from "../summaries.js";
import { type Week, weekSchema } from "./schema.js";

const DAYS_BACK = 35;
const LEAST_SILENT_DAYS = 2;

/** At random, a tablet that was due this many visits sees none less than once in a hundred times. */
const LEAST_MISSED_VISITS = 5;

/** The tablets that posted visits in the five weeks before `end`, and have since been silent too long for chance. */
export async function findQuietTablets(db: Db, store: Store, end: Day): Promise<Week["quietTablets"]> {
  const tablets = await db.tablet.findMany({ where: { storeId: store.id, revokedAt: null }, orderBy: { name: "asc" } });
  const uses = new Map<string | null, { first: Day; last: Day; visits: number }>();
  // Through `end` itself, since a tablet that has stamped today is not quiet.
  const days = Array.from({ length: DAYS_BACK + 1 }, (_, offset) => end - DAYS_BACK + offset);
  for (const day of tablets.length > 0 ? days : []) {
    const posted = await db.visit.groupBy({ by: "tabletId", where: { storeId: store.id, day }, _count: true });
    for (const { tabletId: id, _count: count } of posted) {
      const { first = day, visits = 0 } = uses.get(id) ?? {};
      uses.set(id, { first, last: day, visits: visits + count });
    }
  }
  // Only declared closures excuse a silence: a shop's one tablet failing looks just like the shop being shut.
  const openDays = (from: Day, through: Day): number =>
    days.filter((day) => day >= from && day <= through && !store.isClosedOn(day)).length;
  return tablets.flatMap(({ id, name }) => {
    const use = uses.get(id);
    if (!use) return [];
    const silent = openDays(use.last + 1, end - 1);
    const missed = (silent * use.visits) / Math.max(1, openDays(use.first, use.last));
    return silent >= LEAST_SILENT_DAYS && missed >= LEAST_MISSED_VISITS ? { name, lastVisit: formatDay(use.last) } : [];
  });
}

const WEEK = 7;
const SCORED_IN_A_ROW = 500;

/** Consent that ends in these ways was not withdrawn by the customer that week. */
const HOUSEKEEPING_SOURCES = ["new-number", "merge", "undo", "restored-lapse", consentSource("%")];

async function compareStates(
  db: Db,
  store: Store,
  end: Day,
): Promise<Pick<Week, "states" | "statesBefore" | "changes">> {
  const stateBefore = (day: Day): Sql =>
    sql`(SELECT "to" FROM "Transition" WHERE "customerId" = c.id AND day < ${day} ORDER BY day DESC, id DESC LIMIT 1)`;
  const [states, statesBefore] = [noStates(), noStates()];
  const changes = [null, ...CHURN_STATES].flatMap((from) => CHURN_STATES.map((to) => ({ from, to, count: 0 })));
  for await (const ids of customerPages(db, store.id)) {
    const moves = await selectRows(
      db,
      weekSchema.shape.changes.element.extend({ to: z.enum(CHURN_STATES).nullable() }),
      sql`SELECT ${stateBefore(end - WEEK)} AS "from", ${stateBefore(end)} AS "to", count(*)
          FROM unnest(${ids}::int[]) c(id) GROUP BY 1, 2`,
    );
    for (const change of changes) {
      change.count += moves.find(({ from, to }) => from === change.from && to === change.to)?.count ?? 0;
    }
  }
  for (const { from, to, count } of changes) {
    states[to] += count;
    if (from) statesBefore[from] += count;
  }
  return { states, statesBefore, changes: changes.filter(({ from, to, count }) => from !== to && count > 0) };
}

/** Forecasts the week again from the visits before it alone, the fit included, and counts who then came. */
async function judgeForecasts(store: Store, histories: Day[][], start: Day): Promise<Week["forecasts"]> {
  const known = histories.filter((days) => days[0] < start);
  if (known.length === 0) return null;
  const { calendar } = store;
  const model = await runModel("fitStore", { ...store.presetOptions, histories: known, asOf: start, calendar }).catch(
    () => null,
  );
  // The rest of the digest must still go. The day's own fit logs the cause.
  if (!model) return null;
  const forecaster = createForecaster(model, calendar);
  const score = { expected: 0, came: 0, likely: 0, likelyCame: 0 };
  for (const [index, days] of known.entries()) {
    if (index % SCORED_IN_A_ROW === 0) await letOthersRun();
    const before = countThrough(days, start - 1);
    const chance = forecaster.customer(days.slice(0, before)).chanceWithin(start, WEEK);
    const came = Number(days[before] < start + WEEK);
    score.expected += chance;
    score.came += came;
    if (chance < 0.5) continue;
    score.likely++;
    score.likelyCame += came;
  }
  return score;
}

async function countTexts(db: Db, store: Store, end: Day): Promise<Week["texts"]> {
  const [from, until] = [end - WEEK, end].map((day) => timestamp(startOfVisitDay(day, store.zone)));
  const inWeek = sql`"storeId" = ${store.id}::uuid AND at >= ${from}::timestamp AND at < ${until}::timestamp`;
  const [{ uses, ...texts }] = await selectRows(
    db,
    weekSchema.shape.texts.omit({ cost: true }).extend({ uses: usesSchema }),
    sql`
    SELECT count(*) FILTER (WHERE status IN ('unknown', 'accepted', 'sent', 'delivered')) AS sent,
      count(*) FILTER (WHERE status = 'failed') AS failed,
      count(*) FILTER (WHERE status = 'preview') AS previews,
      count(*) FILTER (WHERE status = 'held_out') AS "heldOut",
      coalesce(sum(segments) FILTER (WHERE ${IS_CHARGED}), 0) AS segments, ${usesWhere(IS_CHARGED)} AS uses,
      (SELECT count(DISTINCT "customerId") FROM "ConsentEvent"
       WHERE ${inWeek} AND action = 'withdrawn' AND source NOT LIKE ALL(${HOUSEKEEPING_SOURCES}::text[])) AS "optOuts"
    FROM "Message" WHERE ${inWeek}`,
  );
  return { ...texts, cost: costOf(store, uses) };
}

/** What happened in the seven days before `day`. If their visits are not all in, it takes the last seven that are. */
export async function reviewWeek(db: Db, store: Store, day: Day): Promise<Week> {
  const end = dataEnd(store, day);
  const start = end - WEEK;
  const histories = (await loadHistories(db, store.id)).customers.map(({ days }) => days);
  const visitsInWeekBefore = (next: Day): number =>
    histories.reduce((sum, days) => sum + countThrough(days, next - 1) - countThrough(days, next - WEEK - 1), 0);
  return {
    from: formatDay(start),
    to: formatDay(end - 1),
    visits: visitsInWeekBefore(end),
    visitsBefore: visitsInWeekBefore(start),
    ...(await compareStates(db, store, end)),
    forecasts: await judgeForecasts(store, histories, start),
    texts: await countTexts(db, store, day),
    quietTablets: await findQuietTablets(db, store, day),
  };
}

export const LAST_SEVEN_DAYS: SummaryKind<Week> = {
  name: "last seven days",
  make: (db, store, now) => reviewWeek(db, store, store.dayAt(now)),
};
