import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { MAX_AMOUNT } from "../files/values/amounts.js";
import { groupBy } from "../model/group-by.js";
import { HOUR, MINUTE } from "../platform/clock.js";
import { type Db, epochMs, records, selectRows, sql } from "../platform/database/sql.js";
import { IS_PUBLISHED } from "./counted-visits.js";

// A sale is what a source said; a visit is what happened. A till's file may tell of a visit that a tablet, or an earlier
// file, also told of. Matching is worked out afresh from a day's sales whenever they change, so their order of arrival
// does not matter.

/** A stamp is given some time before or after the till rings the sale up, and the two clocks differ. */
const TABLET_WITHIN = HOUR;

export const saleRow = z.object({
  key: z.string(),
  customerId: z.int(),
  day: z.int(),
  at: z.number(),
  hasTime: z.boolean(),
  importId: z.int().nullable(),
  isUndone: z.boolean(),
  amount: z.int().nullable(),
  isAmountMatched: z.boolean(),
  matchedTo: z.string().nullable(),
});
export type StoredSale = z.output<typeof saleRow>;

/** The columns of `saleRow`, from the sale `v`. */
export const SALE_COLUMNS = sql`v.key, v."customerId", v.day, ${epochMs("v.at")} AS at, v."hasTime", v."importId",
  v."undoneAt" IS NOT NULL AS "isUndone", v.amount, v."isAmountMatched", v."matchedTo"`;

type Timed = Pick<StoredSale, "at" | "hasTime">;

export const minuteOfSale = ({ at }: Pick<Timed, "at">): number => Math.floor(at / MINUTE);

/**
 * The one rule. Of a customer's other visits that day, the one that a file's sale belongs to: a posted one within an
 * hour, or else another file's in the same minute. A bare date on either side matches the whole day. An undone visit
 * matches too, so that no file brings it back.
 */
export function findVisitOf<Visit extends StoredSale>(sale: Timed, visits: readonly Visit[]): Visit | undefined {
  const distance = ({ at }: Timed): number => Math.abs(at - sale.at);
  const isNear = (visit: Visit): boolean =>
    visit.importId === null ? distance(visit) <= TABLET_WITHIN : minuteOfSale(visit) === minuteOfSale(sale);
  const rank = (visit: Visit): number => (visit.importId === null ? 0 : 2) + Number(visit.isUndone);
  return visits
    .filter((visit) => !visit.hasTime || !sale.hasTime || isNear(visit))
    .sort((a, b) => rank(a) - rank(b) || distance(a) - distance(b) || a.at - b.at)[0];
}

const ownAmountOf = ({ amount, isAmountMatched }: StoredSale): number | null => (isAmountMatched ? null : amount);

/**
 * One customer's sales of one day, as they should be stored. A posted sale is always a visit, with its own stamps.
 * A visit with no amount takes the sum from the first file that has one for it.
 */
export function matchSales(sales: readonly StoredSale[]): StoredSale[] {
  const inOrder = sales
    .map((sale): StoredSale => ({ ...sale, amount: ownAmountOf(sale), isAmountMatched: false, matchedTo: null }))
    .sort((a, b) => (a.importId ?? 0) - (b.importId ?? 0) || a.at - b.at || (a.key < b.key ? -1 : 1));
  const visits: StoredSale[] = [];
  const pricedBy = new Map<StoredSale, number | null>();
  for (const sale of inOrder) {
    const visit =
      sale.importId !== null &&
      findVisitOf(
        sale,
        visits.filter(({ importId }) => importId !== sale.importId),
      );
    if (!visit) {
      visits.push(sale);
      continue;
    }
    sale.matchedTo = visit.key;
    const isWanted = visit.amount === null || pricedBy.get(visit) === sale.importId;
    if (!isWanted || sale.amount === null || sale.isUndone || visit.isUndone) continue;
    pricedBy.set(visit, sale.importId);
    Object.assign(visit, { amount: Math.min((visit.amount ?? 0) + sale.amount, MAX_AMOUNT), isAmountMatched: true });
  }
  return inOrder;
}

/** An import's record says how many visits it stands for. */
export async function countAsVisits(tx: Db, importId: number, visits: number): Promise<void> {
  await tx.$executeRaw`
    UPDATE "Import" SET summary = summary || jsonb_build_object(
      'imported', (summary ->> 'imported')::int + ${visits}::int, 'duplicates', (summary ->> 'duplicates')::int - ${visits}::int)
    WHERE id = ${importId}`;
}

/**
 * Matches these customers' sales again, on every day on which more than one source has any, or had. Returns those for
 * whom something changed, whose cards the caller then recounts. The store must be locked.
 */
export async function rematchSales(tx: Db, customerIds: readonly number[]): Promise<number[]> {
  if (customerIds.length === 0) return [];
  const sales = await selectRows(
    tx,
    saleRow.extend({ storeId: z.string() }),
    sql`SELECT v."storeId", ${SALE_COLUMNS} FROM unnest(${[...new Set(customerIds)]}::int[]) c(id),
          LATERAL (
            SELECT day FROM "Visit" WHERE "customerId" = c.id GROUP BY day
            HAVING min(coalesce("importId", 0)) < max("importId") OR bool_or("matchedTo" IS NOT NULL OR "isAmountMatched")) mixed,
          LATERAL (SELECT * FROM "Visit" v WHERE "customerId" = c.id AND day = mixed.day AND ${IS_PUBLISHED} OFFSET 0) v`,
  );
  const days = groupBy(sales, ({ customerId, day }) => `${customerId} ${day}`);
  const changed: typeof sales = [];
  const gainedVisits = new Map<number, number>();
  for (const stored of days.values()) {
    for (const sale of matchSales(stored)) {
      const before = stored.find(({ key }) => key === sale.key) as (typeof sales)[number];
      if (isDeepStrictEqual(sale, before)) continue;
      changed.push({ ...before, ...sale });
      const gain = Number(sale.matchedTo === null) - Number(before.matchedTo === null);
      if (sale.importId !== null && gain !== 0)
        gainedVisits.set(sale.importId, (gainedVisits.get(sale.importId) ?? 0) + gain);
    }
  }
  if (changed.length === 0) return [];
  await tx.$executeRaw`
    UPDATE "Visit" v SET amount = n.amount, "isAmountMatched" = n."isAmountMatched", "matchedTo" = n."matchedTo"
    FROM (
      SELECT r.*, (SELECT ctid FROM "Visit" WHERE "storeId" = r."storeId" AND key = r.key) AS place
      FROM ${records(changed, { storeId: "uuid", key: "text", amount: "int", isAmountMatched: "boolean", matchedTo: "text" })} OFFSET 0
    ) n WHERE v.ctid = n.place`;
  for (const [importId, visits] of gainedVisits) await countAsVisits(tx, importId, visits);
  return [...new Set(changed.map(({ customerId }) => customerId))];
}
