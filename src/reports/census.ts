import { z } from "zod";
import { isHeldOut } from "../campaigns/holdout.js";
import { customerPages } from "../customers/paging.js";
import { PARTS } from "../forecast/save-forecasts.js";
import { CHURN_STATES, type ChurnState } from "../model/churn-rule.js";
import { MS_PER_DAY } from "../model/day.js";
import { type Db, selectRows, sql, timestamp } from "../platform/database/sql.js";
import type { Store } from "../stores/store.js";
import { isLearning, type SummaryKind } from "./summaries.js";

type StateCounts = Record<ChurnState, number>;

/** A store's customers as they stand, counted. */
export interface Census {
  at: number;
  isLearning: boolean;
  states: StateCounts;
  cameToday: number;
  /** Of the known customers who have not come yet today. */
  expectedToday: number;
  likeliest: { id: number; chance: number }[];
  slipping: { count: number; valueAtStake: number };
  textsInSevenDays: number;
}

const tallyRow = z.object({
  state: z.enum(CHURN_STATES),
  count: z.int(),
  came: z.int(),
  expected: z.number(),
  repeaters: z.int(),
  repeatersValue: z.number(),
  likely: z.array(z.object({ id: z.int(), chance: z.number() })).nullable(),
  texted: z.array(z.int()).nullable(),
});

const MOST_LIKELIEST = 100;
const LEAST_CHANCE = 0.05;

export function noStates(): StateCounts {
  return Object.fromEntries(CHURN_STATES.map((state) => [state, 0])) as StateCounts;
}

function tally(db: Db, ids: number[], today: number, now: number): Promise<z.output<typeof tallyRow>[]> {
  // The stored chances were worked out some days ago, and the customer is now known not to have come on those days.
  const passed = sql`(${today}::int - "forecastFrom")`;
  return selectRows(
    db,
    tallyRow,
    sql`
    SELECT state, count(*), count(*) FILTER (WHERE "lastVisitDay" = ${today}) AS came, coalesce(sum(chance), 0) AS expected,
      count(*) FILTER (WHERE "visitDays" > 1) AS repeaters,
      coalesce(sum("valueAtStake"::float8) FILTER (WHERE "visitDays" > 1), 0) AS "repeatersValue",
      json_agg(json_build_object('id', "customerId", 'chance', chance)) FILTER (WHERE chance >= ${LEAST_CHANCE}) AS likely,
      json_agg("customerId") FILTER (WHERE "textDueAt" < ${timestamp(now + 7 * MS_PER_DAY)}::timestamp) AS texted
    FROM (
      SELECT f.*, CASE WHEN state NOT IN ('churned', 'left') AND ${passed} BETWEEN 0 AND cardinality("nextVisitByDay") - 1 THEN least(1,
        "nextVisitByDay"[${passed} + 1] / greatest(${PARTS / 1000}::float8, (SELECT ${PARTS}::int - coalesce(sum(p), 0) FROM unnest("nextVisitByDay"[:${passed}]) p))
      ) END AS chance
      FROM unnest(${ids}::int[]) wanted(id), LATERAL (SELECT * FROM "Forecast" WHERE "customerId" = wanted.id LIMIT 1) f OFFSET 0
    ) forecasts GROUP BY state`,
  );
}

async function takeCensus(db: Db, store: Store, now: number): Promise<Census> {
  const census: Census = {
    at: now,
    isLearning: await isLearning(db, store.id),
    states: noStates(),
    cameToday: 0,
    expectedToday: 0,
    likeliest: [],
    slipping: { count: 0, valueAtStake: 0 },
    textsInSevenDays: 0,
  };
  for await (const ids of customerPages(db, store.id)) {
    for (const row of await tally(db, ids, store.dayAt(now), now)) {
      census.states[row.state] += row.count;
      census.cameToday += row.came;
      census.expectedToday += row.expected;
      census.likeliest.push(...(row.likely ?? []));
      census.textsInSevenDays += row.texted?.filter((id) => !isHeldOut(store, id)).length ?? 0;
      if (row.state !== "dormant") continue;
      census.slipping.count += row.repeaters;
      census.slipping.valueAtStake += row.repeatersValue;
    }
    census.likeliest = census.likeliest.sort((a, b) => b.chance - a.chance || a.id - b.id).slice(0, MOST_LIKELIEST);
  }
  return census;
}

export const CENSUS: SummaryKind<Census> = { name: "census", make: takeCensus };
