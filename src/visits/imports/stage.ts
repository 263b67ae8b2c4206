import { z } from "zod";
import type { RejectedRow } from "../../files/reader/sale.js";
import { MAX_AMOUNT } from "../../files/values/amounts.js";
import { type Db, idRow, records, type Sql, selectRows, sql, timestamp } from "../../platform/database/sql.js";
import type { Match, Member } from "./match-customers.js";
import { minuteOf } from "./read-history.js";

/** The import that is being staged. */
export interface Target {
  id: number;
  storeId: string;
  stampsEach: number;
}

/** New customers are stored at once, since visits need them. With no visit that counts they appear nowhere. */
async function createCustomers(tx: Db, { storeId }: Target, members: Member[], now: number): Promise<void> {
  if (members.length === 0) return;
  const rows = members.map(({ code, phone, name }) => ({ code, phone, name }));
  const created = await selectRows(
    tx,
    idRow.extend({ code: z.string().nullable(), phone: z.string().nullable() }),
    sql`SELECT * FROM created`,
    // A tablet may have added the number since it was looked up.
    sql`WITH created AS (
      INSERT INTO "Customer" AS c ("storeId", code, phone, name, "createdAt")
      SELECT ${storeId}::uuid, code, phone, name, ${timestamp(now)}::timestamp FROM ${records(rows, { code: "text", phone: "text", name: "text" })}
      ON CONFLICT ("storeId", phone) DO UPDATE SET phone = c.phone
      RETURNING id, code, phone)`,
  );
  const keyOf = ({ code, phone }: Pick<Member, "code" | "phone">): string => phone ?? `code ${code}`;
  const ids = new Map(created.map((row) => [keyOf(row), row.id]));
  for (const member of members) member.id = ids.get(keyOf(member)) ?? null;
}

/** What the file says of its customers waits beside them until the import is published. */
export async function stageMembers(tx: Db, target: Target, members: Member[], now: number): Promise<void> {
  if (members.length === 0) return;
  await createCustomers(
    tx,
    target,
    members.filter(({ id }) => id === null),
    now,
  );
  const rows = members.map(({ id, code, phone, name, consent }) => ({ id, code, phone, name, consent }));
  await tx.$executeRaw`
    INSERT INTO "ImportCustomer" ("importId", "customerId", code, phone, name, consent)
    SELECT ${target.id}::int, r.* FROM ${records(rows, { id: "int", code: "text", phone: "text", name: "text", consent: "boolean" })}
    ON CONFLICT ("importId", "customerId") DO UPDATE
    SET code = excluded.code, phone = excluded.phone, name = excluded.name, consent = excluded.consent`;
}

/** The visits as a FROM item. */
function rowsOf({ id }: Target, matches: Match[]): Sql {
  const column = (value: (match: Match) => number | string | null): string =>
    `{${matches.map((match) => value(match) ?? "NULL").join()}}`;
  return sql`(SELECT
    unnest(${column(({ visit, member }) => `import:${id}:${minuteOf(visit)}:${member.id}`)}::text[]) AS key,
    unnest(${column(({ member }) => member.id)}::int[]) AS customer,
    timestamp 'epoch' + unnest(${column(({ visit }) => visit.at)}::bigint[]) * interval '1 millisecond' AS at,
    unnest(${column(({ visit }) => visit.day)}::int[]) AS day,
    unnest(${column(({ visit }) => visit.amount)}::int[]) AS amount) r`;
}

function insertVisits({ id, storeId, stampsEach }: Target, values: Sql): Sql {
  return sql`INSERT INTO "Visit" AS v ("storeId", "importId", stamps, key, "customerId", at, day, amount)
    SELECT ${storeId}::uuid, ${id}::int, ${stampsEach}::int, ${values}`;
}

async function mergeVisits(tx: Db, target: Target, matches: Match[]): Promise<number> {
  const merged = sql`key, customer, min(at), min(day),
    CASE WHEN count(amount) > 0 THEN least(sum(amount), ${MAX_AMOUNT}::int) END
    FROM ${rowsOf(target, matches)} GROUP BY key, customer`;
  const [{ added }] = await selectRows(
    tx,
    z.object({ added: z.int() }),
    sql`SELECT count(*) FILTER (WHERE "isNew") AS added FROM staged`,
    sql`WITH staged AS (${insertVisits(target, merged)}
      ON CONFLICT ("storeId", key) DO UPDATE
      SET amount = least(coalesce(v.amount, 0)::bigint + excluded.amount, ${MAX_AMOUNT}::int)
      WHERE excluded.amount IS NOT NULL AND v."importId" = excluded."importId"
      RETURNING xmax = 0 AS "isNew")`,
  );
  return added;
}

/**
 * A customer's rows in one minute are one visit, wherever they stand in the file. Merging costs far more than a plain
 * insert, so only the rows that may need it get it. Returns how many visits are new.
 */
export async function stageVisits(tx: Db, target: Target, matches: Match[]): Promise<number> {
  const firsts = matches.filter(({ repeats }) => repeats === "no");
  const others = matches.filter(({ repeats }) => repeats !== "no");
  if (firsts.length > 0) await tx.$executeRaw(insertVisits(target, sql`* FROM ${rowsOf(target, firsts)}`));
  return firsts.length + (others.length > 0 ? await mergeVisits(tx, target, others) : 0);
}

export async function stageRejected(tx: Db, { id }: Target, rows: RejectedRow[]): Promise<void> {
  if (rows.length > 0) await tx.rejectedRow.createMany({ data: rows.map((row) => ({ importId: id, ...row })) });
}
