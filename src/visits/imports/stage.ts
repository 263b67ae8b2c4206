import { z } from "zod";
import { insertCustomers } from "../../customers/find-customers.js";
import type { RejectedRow } from "../../files/reader/sale.js";
import { MAX_AMOUNT } from "../../files/values/amounts.js";
import { countRow, type Db, idRow, records, type Sql, selectRows, sql } from "../../platform/database/sql.js";
import { minuteOfSale } from "../matching.js";
import type { Member } from "./match-customers.js";
import type { NewSale } from "./match-sales.js";

/** The import that is being staged. */
export interface Target {
  id: number;
  storeId: string;
  stampsEach: number;
  /** The terms in force when it began, which its stamps are given under. */
  terms: number;
}

/** New customers are stored at once, since sales need them. With no visit that counts they appear nowhere. */
async function addNewcomers(tx: Db, { storeId }: Target, members: Member[], now: number): Promise<void> {
  if (members.length === 0) return;
  const rows = members.map(({ code, phone }, place) => ({ place, code, phone }));
  // A tablet may have added the code or the number since it was looked up.
  const taken = await selectRows(
    tx,
    idRow.extend({ place: z.int() }),
    sql`SELECT place, c.id FROM "Store" s, ${records(rows, { place: "int", code: "text", phone: "text" })}, LATERAL (
          (SELECT id FROM "Customer" WHERE "storeId" = s.id AND code = r.code LIMIT 1)
          UNION ALL (SELECT id FROM "Customer" WHERE "storeId" = s.id AND phone = r.phone LIMIT 1) LIMIT 1) c
        WHERE s.id = ${storeId}::uuid`,
  );
  for (const { place, id } of taken) members[place].id = id;
  await insertCustomers(
    tx,
    members.filter(({ id }) => id === null).map((member) => Object.assign(member, { storeId })),
    now,
  );
}

/** What the file says of its customers waits beside them until the import is published. */
export async function stageMembers(tx: Db, target: Target, members: Member[], now: number): Promise<void> {
  if (members.length === 0) return;
  await addNewcomers(
    tx,
    target,
    members.filter(({ id }) => id === null),
    now,
  );
  const rows = members.map(({ id, code, phone, name, consent, secondCodes }) => ({
    id,
    code,
    phone,
    name,
    consent,
    secondCodes,
  }));
  await tx.$executeRaw`
    INSERT INTO "ImportCustomer" ("importId", "customerId", code, phone, name, consent, "secondCodes")
    SELECT ${target.id}::int, r.* FROM ${records(rows, { id: "int", code: "text", phone: "text", name: "text", consent: "boolean", secondCodes: "text[]" })}
    ON CONFLICT ("importId", "customerId") DO UPDATE
    SET code = excluded.code, phone = excluded.phone, name = excluded.name, consent = excluded.consent,
      "secondCodes" = excluded."secondCodes"`;
}

/** The sales as a FROM item. */
function rowsOf({ id }: Target, sales: NewSale[]): Sql {
  const column = (value: (sale: NewSale) => number | string | boolean | null): string =>
    `{${sales.map((sale) => value(sale) ?? "NULL").join()}}`;
  const matches = sales.some(({ matchedTo }) => matchedTo !== null) ? sales.map(({ matchedTo }) => matchedTo) : [];
  return sql`(SELECT
    unnest(${column(({ visit, member }) => `import:${id}:${minuteOfSale(visit)}:${member.id}`)}::text[]) AS key,
    unnest(${column(({ member }) => member.id)}::int[]) AS customer,
    timestamp 'epoch' + unnest(${column(({ visit }) => visit.at)}::bigint[]) * interval '1 millisecond' AS at,
    unnest(${column(({ visit }) => (visit.hasTime ? "t" : "f"))}::boolean[]) AS timed,
    unnest(${column(({ visit }) => visit.day)}::int[]) AS day,
    unnest(${column(({ visit }) => visit.amount)}::int[]) AS amount,
    unnest(${matches}::text[]) AS matched) r`;
}

function insertSales({ id, storeId, stampsEach, terms }: Target, values: Sql): Sql {
  return sql`INSERT INTO "Visit" AS v ("storeId", "importId", stamps, terms, key, "customerId", at, "hasTime", day, amount, "matchedTo")
    SELECT ${storeId}::uuid, ${id}::int, ${stampsEach}::int, ${terms}::int, ${values}`;
}

async function addUpSales(tx: Db, target: Target, sales: NewSale[]): Promise<number> {
  const summed = sql`key, customer, min(at), bool_or(timed), min(day),
    CASE WHEN count(amount) > 0 THEN least(sum(amount), ${MAX_AMOUNT}::int) END, min(matched)
    FROM ${rowsOf(target, sales)} GROUP BY key, customer`;
  const [{ count }] = await selectRows(
    tx,
    countRow,
    sql`SELECT count(*) FROM staged WHERE "isVisit"`,
    sql`WITH staged AS (${insertSales(target, summed)}
      ON CONFLICT ("storeId", key) DO UPDATE
      SET amount = least(coalesce(v.amount, 0)::bigint + excluded.amount, ${MAX_AMOUNT}::int)
      WHERE excluded.amount IS NOT NULL AND v."importId" = excluded."importId"
      RETURNING xmax = 0 AND "matchedTo" IS NULL AS "isVisit")`,
  );
  return count;
}

/**
 * A customer's rows in one minute are one sale, wherever they stand in the file. Adding them up costs far more than a
 * plain insert, so only the rows that may need it get it. Returns how many visits are new.
 */
export async function stageSales(tx: Db, target: Target, sales: NewSale[]): Promise<number> {
  const firsts = sales.filter(({ repeats }) => repeats === "no");
  const others = sales.filter(({ repeats }) => repeats !== "no");
  if (firsts.length > 0) await tx.$executeRaw(insertSales(target, sql`* FROM ${rowsOf(target, firsts)}`));
  const visits = firsts.filter(({ matchedTo }) => matchedTo === null).length;
  return visits + (others.length > 0 ? await addUpSales(tx, target, others) : 0);
}

export async function stageRejected(tx: Db, { id }: Target, rows: RejectedRow[]): Promise<void> {
  if (rows.length > 0) await tx.rejectedRow.createMany({ data: rows.map((row) => ({ importId: id, ...row })) });
}
