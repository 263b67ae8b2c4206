import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { diffSchemas } from "../../scripts/schema-diff.mjs";
import { readMigrations } from "../../src/platform/database/migrations.js";
import { useWorld } from "../support/world.js";

const world = useWorld();

const CATALOGUE = `
  WITH here AS (SELECT to_regnamespace(current_schema()) AS id)
  SELECT concat_ws(' ', relname, attname, format_type(atttypid, atttypmod), attnotnull, pg_get_expr(adbin, adrelid))
  FROM pg_class c JOIN pg_attribute ON attrelid = c.oid AND attnum > 0 AND NOT attisdropped
  LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum) WHERE relnamespace = (TABLE here) AND relkind = 'r'
  UNION SELECT indexdef FROM pg_indexes WHERE schemaname = current_schema()
  UNION SELECT concat_ws(' ', conrelid::regclass, conname, pg_get_constraintdef(oid)) FROM pg_constraint
  WHERE connamespace = (TABLE here) AND contype <> 'n'
  UNION SELECT concat_ws(' ', typname, enum_range) FROM pg_type t, LATERAL (
    SELECT array_agg(enumlabel ORDER BY enumsortorder) AS enum_range FROM pg_enum WHERE enumtypid = t.oid) labels
  WHERE typnamespace = (TABLE here) AND typtype = 'e' ORDER BY 1`;

/** What some SQL makes of an empty schema. */
async function catalogueAfter(pool, sql) {
  const results = await pool.query(
    `BEGIN; CREATE SCHEMA trial; SET LOCAL search_path = trial; ${sql}; ${CATALOGUE}; ROLLBACK`,
  );
  return results.at(-2).rows.flatMap(Object.values);
}

test("the migrations make what schema.prisma describes, and any drift would show", async () => {
  const { pool } = world.app.database;
  // Each diff leaves a listener on the pool.
  pool.setMaxListeners(0);
  const schema = readFileSync("prisma/schema.prisma", "utf8");
  const described = async (text) => catalogueAfter(pool, await diffSchemas(pool, null, text));
  const migrated = await catalogueAfter(
    pool,
    readMigrations()
      .map(({ sql }) => sql)
      .join(";"),
  );
  expect(migrated).toEqual(await described(schema));

  for (const [from, to] of [
    ["model Visit {", "$&\n note String?"],
    ["@default(false)", "@default(true)"],
    ["@@index([customerId, day])", "@@index([customerId, day(sort: Desc)])"],
    ["onDelete: Cascade", "onDelete: Restrict"],
    ["enum ChurnState {", "$&\n lapsed"],
  ]) {
    expect(migrated, to).not.toEqual(await described(schema.replace(from, to)));
  }
});
