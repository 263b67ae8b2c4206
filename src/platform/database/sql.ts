import { z } from "zod";
import { Prisma } from "../../generated/prisma/client.js";
import { groupBy } from "../../model/group-by.js";
import { BACKGROUND_MARK } from "./background.js";

/**
 * The client, or a transaction on it. Inside a transaction use nothing else, queues included: the embedded
 * database has one session, and any other query would wait for the transaction that waits for it.
 */
export type Db = Prisma.TransactionClient;

export type Sql = Prisma.Sql;
export const { sql, raw, empty, join } = Prisma;

export const IN_BACKGROUND = raw(BACKGROUND_MARK);

/** Many rows as one parameter: `records(rows, { id: "int" })` is a FROM item with those of their fields as columns. */
export function records<Row extends object>(
  rows: readonly Row[],
  types: { [Field in keyof Row]?: string },
  alias = "r",
): Sql {
  const columns = Object.entries(types).map(([name, type]) => `"${name}" ${type}`);
  return sql`json_to_recordset(${JSON.stringify(rows)}::json) AS ${raw(alias)}(${raw(columns.join())})`;
}

/** A time column in milliseconds since 1970. */
export function epochMs(column: string): Sql {
  return raw(`(extract(epoch FROM ${column}) * 1000)::bigint`);
}

/** The reverse, for a time column to read. */
export function fromEpochMs(column: string): Sql {
  return raw(`(timestamp 'epoch' + ${column} * interval '1 millisecond')`);
}

/** A time as the text that a time column reads. */
export function timestamp(time: number): string {
  return new Date(time).toISOString();
}

/**
 * The one way to read with SQL. Each row is checked against `shape`, so a statement that has drifted from the schema
 * fails. The rows come as one JSON value, which is much quicker than decoding each cell, and gives plain numbers.
 * `steps` is a WITH clause that the SELECT builds on; its steps may write.
 */
export async function selectRows<Row>(db: Db, shape: z.ZodType<Row>, select: Sql, steps: Sql = empty): Promise<Row[]> {
  const [{ rows }] = await db.$queryRaw<[{ rows: string | null }]>`
    ${steps} SELECT json_agg(selected)::text AS rows FROM (${select}) selected`;
  return (JSON.parse(rows ?? "[]") as unknown[]).map((row) => shape.parse(row));
}

export const idRow = z.object({ id: z.int() });
export const countRow = z.object({ count: z.int() });

/** Like `createMany` with `skipDuplicates`, but several times as quick. A field that is left out gets its column's default. */
export async function insertRows<Table extends Prisma.ModelName>(
  db: Db,
  table: Table,
  rows: readonly Extract<
    NonNullable<Prisma.TypeMap["model"][Table]["operations"]["createMany"]["args"]>["data"],
    unknown[]
  >[number][],
): Promise<void> {
  const rowsByColumns = groupBy(rows, (row) =>
    Object.entries(row)
      .flatMap(([name, value]) => (value === undefined ? [] : `"${name}"`))
      .join(),
  );
  const name = raw(`"${table}"`);
  for (const [columns, alike] of rowsByColumns) {
    await db.$executeRaw`
      INSERT INTO ${name} (${raw(columns)})
      SELECT ${raw(columns)} FROM json_populate_recordset(NULL::${name}, ${JSON.stringify(alike)}::json)
      ON CONFLICT DO NOTHING`;
  }
}

const RACE_CODES = ["23505", "23503", "40P01"];
const MOST_TRIES = 5;

export function lostRace(error: unknown): boolean {
  if (!(error instanceof Prisma.PrismaClientKnownRequestError)) return false;
  const { driverAdapterError } = (error.meta ?? {}) as { driverAdapterError?: { cause?: { originalCode?: string } } };
  return error.code === "P2034" || RACE_CODES.includes(driverAdapterError?.cause?.originalCode ?? "");
}

/** Runs a write again if a concurrent one took its key, removed its parent or deadlocked with it. */
export async function retryingRaces<Result>(write: () => Promise<Result>): Promise<Result> {
  for (let tries = 1; ; tries++) {
    try {
      return await write();
    } catch (error) {
      if (tries === MOST_TRIES || !lostRace(error)) throw error;
    }
  }
}
