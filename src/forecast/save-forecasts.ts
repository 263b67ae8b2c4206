import type { CustomerFacts } from "../customers/facts.js";
import type { Forecast } from "../generated/prisma/client.js";
import { type Db, IN_BACKGROUND, raw, records, type Sql, selectRows, sql } from "../platform/database/sql.js";
import { type ForecastRow, PARTS } from "./forecast-row.js";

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

const eachColumn = (write: (name: string, type: string) => string): string =>
  Object.entries(TYPES)
    .map(([name, type]) => write(`"${name}"`, type))
    .join(", ");
const NAMES = raw(eachColumn((name) => name));
const CHANCES = `ARRAY(SELECT parts / ${PARTS}::real FROM unnest("nextVisitByDay") parts)`;
const VALUES = raw(eachColumn((name) => (name === '"nextVisitByDay"' ? CHANCES : name)));
const UPDATES = raw(eachColumn((name) => `${name} = excluded.${name}`));
const ROW_COLUMNS = `${eachColumn((name, type) => `${name} ${type}`)}, "replacesFrom" int`;
const MOVE_COLUMNS = `"customerId" int, "storeId" uuid, day int, "from" "ChurnState", "to" "ChurnState"`;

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
    WITH computed AS (SELECT * FROM ${records(forecasts, ROW_COLUMNS)}),
    saved AS (
      INSERT INTO "Forecast" AS f (${NAMES}) SELECT ${VALUES} FROM computed ORDER BY "customerId"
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
  const saved = await selectRows<{ id: number }>(db, sql`SELECT "customerId" AS id FROM saved`, steps);
  return saved.map(({ id }) => id);
}

/** For customers who have no visit that counts, or none any more. */
export async function dropForecasts(db: Db, customers: readonly CustomerFacts[]): Promise<void> {
  const ids = sql`${customers.map(({ id }) => id)}::int[]`;
  await db.$executeRaw(sql`
    WITH cleared AS (
      DELETE FROM "Stale" WHERE "customerId" = ANY(ARRAY(${unchangedMarks(customers, ids)})) RETURNING "customerId"
    ), dropped AS (DELETE FROM "Forecast" WHERE "customerId" = ANY(ARRAY(SELECT * FROM cleared)))
    DELETE FROM "Transition" WHERE "customerId" = ANY(ARRAY(SELECT * FROM cleared))`);
}
