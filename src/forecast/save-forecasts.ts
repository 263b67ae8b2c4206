import { planText } from "../campaigns/planner.js";
import type { Forecast } from "../generated/prisma/client.js";
import type { ChurnTransition } from "../model/churn-rule.js";
import { FORECAST_DAYS, OUTLOOK_DAYS } from "../model/customer-forecast.js";
import type { Day } from "../model/day.js";
import {
  type Db,
  IN_BACKGROUND,
  idRow,
  raw,
  records,
  type Sql,
  selectRows,
  sql,
  timestamp,
} from "../platform/database/sql.js";
import { startOfVisitDay } from "../platform/local-time.js";
import type { Assessment } from "./assess.js";
import type { CustomerFacts } from "./facts.js";
import { lockForSaving } from "./stale-marks.js";

/** A Forecast as it travels to the database, with the transitions that go with it. */
export interface ForecastRow extends Omit<Forecast, "reviewAt" | "textDueAt" | "nextVisitByDay"> {
  reviewAt: string | null;
  textDueAt: string | null;
  /** The chances in `PARTS`, as an array literal: PostgreSQL reads whole numbers four times as fast as decimals. */
  nextVisitByDay: string;
  replacesFrom: Day;
  transitions: ChurnTransition[];
}

/** Figures are kept to one in this many. Short ones are quicker to pass on, and the smallest would underflow a real. */
export const PARTS = 100_000;

const inParts = (value: number): number => Math.round(value * PARTS);
const rounded = (value: number): number => inParts(value) / PARTS;

export function valueAtStake({ forecast, spendPerVisit }: Assessment, active: number): number {
  return (active * spendPerVisit * OUTLOOK_DAYS) / Math.max(1, forecast.cycle.days);
}

export function forecastRow(assessment: Assessment): ForecastRow {
  const { store, facts, today, forecastFrom, forecast, churn } = assessment;
  const { cycle, window, lastVisit } = forecast;
  const active = forecast.active(forecastFrom);
  const { plan } = planText(assessment);
  return {
    customerId: facts.id,
    storeId: store.id,
    revision: (facts.forecastRevision ?? 0) + 1,
    computedOn: today,
    visitDays: facts.days.length,
    firstVisitDay: facts.days[0],
    lastVisitDay: lastVisit,
    spend: facts.spend,
    cycleDays: rounded(cycle.days),
    cycleLow: rounded(cycle.low),
    cycleHigh: rounded(cycle.high),
    eligible: assessment.eligible,
    windowFrom: lastVisit + window.low,
    windowTo: lastVisit + window.high,
    active: rounded(active),
    expectedVisits: rounded(forecast.expectedVisits(forecastFrom, OUTLOOK_DAYS)),
    valueAtStake: rounded(valueAtStake(assessment, active)),
    forecastFrom,
    nextVisitByDay: `{${forecast.nextVisitByDay(forecastFrom, FORECAST_DAYS).map(inParts).join()}}`,
    state: churn.state,
    stateSince: churn.since,
    reviewAt: churn.nextChangeDay === null ? null : timestamp(startOfVisitDay(churn.nextChangeDay, store.zone)),
    textCampaign: plan?.campaign ?? null,
    textDueAt: plan ? timestamp(plan.at) : null,
    textWorth: plan ? rounded(plan.worth) : null,
    replacesFrom: churn.replacesFrom,
    transitions: churn.transitions,
  };
}

const TYPES: Record<keyof Forecast, string> = {
  customerId: "int",
  storeId: "uuid",
  revision: "int",
  computedOn: "int",
  visitDays: "int",
  firstVisitDay: "int",
  lastVisitDay: "int",
  spend: "float8",
  cycleDays: "real",
  cycleLow: "real",
  cycleHigh: "real",
  eligible: "boolean",
  windowFrom: "int",
  windowTo: "int",
  active: "real",
  expectedVisits: "real",
  valueAtStake: "real",
  forecastFrom: "int",
  nextVisitByDay: "int[]",
  state: `"ChurnState"`,
  stateSince: "int",
  reviewAt: "timestamp",
  textCampaign: "text",
  textDueAt: "timestamp",
  textWorth: "real",
};

const eachColumn = (write: (name: string) => string): string =>
  Object.keys(TYPES)
    .map((name) => write(`"${name}"`))
    .join(", ");

const NAMES = raw(eachColumn((name) => name));
const UPDATES = raw(eachColumn((name) => `${name} = excluded.${name}`));
const ROW_COLUMNS = { ...TYPES, replacesFrom: "int" };
const MOVE_COLUMNS = { customerId: "int", storeId: "uuid", day: "int", from: '"ChurnState"', to: '"ChurnState"' };

/**
 * Locks the stale marks that are still the ones that were read. A mark that another transaction holds is being
 * renewed, so it is passed over.
 */
function unchangedMarks(customers: readonly CustomerFacts[], among: Sql): Sql {
  // No two marks share a version.
  const versions = customers.flatMap(({ staleVersion }) => staleVersion ?? []);
  return sql`
    SELECT "customerId" FROM "Stale"
    WHERE "customerId" = ANY(${among}) AND version = ANY(${versions}::bigint[]) FOR UPDATE SKIP LOCKED`;
}

/** Stores forecasts and transitions in one statement. Returns the ids saved; another writer got to the rest first. */
export async function saveForecasts(
  db: Db,
  rows: ForecastRow[],
  customers: readonly CustomerFacts[],
): Promise<number[]> {
  const moves = rows.flatMap(({ customerId, storeId, transitions }) =>
    transitions.map((transition) => ({ customerId, storeId, ...transition })),
  );
  const forecasts = rows.map((row) => ({ ...row, transitions: undefined }));
  const steps = sql`${IN_BACKGROUND}
    WITH computed AS (SELECT * FROM ${records(forecasts, ROW_COLUMNS)} WHERE (${lockForSaving(rows.map(({ storeId }) => storeId))}) > 0),
    saved AS (
      INSERT INTO "Forecast" AS f (${NAMES}) SELECT ${NAMES} FROM computed ORDER BY "customerId"
      ON CONFLICT ("customerId") DO UPDATE SET ${UPDATES} WHERE f.revision = excluded.revision - 1
      RETURNING "customerId"
    ), replaced AS (
      DELETE FROM "Transition" WHERE id = ANY(ARRAY(
        SELECT old.id FROM computed c, LATERAL (
          SELECT id FROM "Transition" WHERE "customerId" = c."customerId" AND day >= c."replacesFrom" OFFSET 0) old
        WHERE c."customerId" IN (SELECT * FROM saved)))
    ), moved AS (
      INSERT INTO "Transition" ("customerId", "storeId", day, "from", "to")
      SELECT * FROM ${records(moves, MOVE_COLUMNS)} WHERE (r."customerId" IN (SELECT * FROM saved)) IS TRUE
    ), cleared AS (
      DELETE FROM "Stale" WHERE "customerId" = ANY(ARRAY(${unchangedMarks(customers, sql`ARRAY(SELECT * FROM saved)`)}))
    )`;
  const saved = await selectRows(db, idRow, sql`SELECT "customerId" AS id FROM saved`, steps);
  return saved.map(({ id }) => id);
}

/** For customers who have no visit that counts, or none any more. */
export async function dropForecasts(db: Db, customers: readonly CustomerFacts[]): Promise<void> {
  const lock = lockForSaving(customers.map(({ storeId }) => storeId));
  const ids = sql`ARRAY(SELECT unnest(${customers.map(({ id }) => id)}::int[]) WHERE (${lock}) > 0)`;
  await db.$executeRaw(sql`
    WITH cleared AS (
      DELETE FROM "Stale" WHERE "customerId" = ANY(ARRAY(${unchangedMarks(customers, ids)})) RETURNING "customerId"
    ), dropped AS (DELETE FROM "Forecast" WHERE "customerId" = ANY(ARRAY(SELECT * FROM cleared)))
    DELETE FROM "Transition" WHERE "customerId" = ANY(ARRAY(SELECT * FROM cleared))`);
}
