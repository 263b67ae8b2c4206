import { z } from "zod";
import { groupBy } from "../../model/group-by.js";
import { type Db, selectRows, sql } from "../../platform/database/sql.js";
import { IS_PUBLISHED } from "../counted-visits.js";
import { findVisitOf, minuteOfSale, SALE_COLUMNS, type StoredSale, saleRow } from "../matching.js";
import type { Match } from "./match-customers.js";
import type { Repeat } from "./repeated-sales.js";

/** A row of the file that is to be stored, and the visit that the store already has for it, if any. */
export interface NewSale extends Match {
  matchedTo: string | null;
}

/** A file's rows against what the store has. */
export interface Overlap {
  fresh: NewSale[];
  /** The very rows that an earlier file had, which are only noted on those. */
  repeats: Repeat[];
}

/** For each row, the sales of that day by its customer or by another who has had its number or code. */
async function loadSameDay(db: Db, matches: Match[]): Promise<Map<number, StoredSale[]>> {
  const [places, customers, days]: number[][] = [[], [], []];
  for (const [place, { visit, member, twins }] of matches.entries()) {
    for (const customer of [member, ...twins]) {
      if (!customer.isKnown || customer.id === null) continue;
      places.push(place);
      customers.push(customer.id);
      days.push(visit.day);
    }
  }
  if (places.length === 0) return new Map();
  const sales = await selectRows(
    db,
    saleRow.extend({ place: z.int() }),
    sql`SELECT place, ${SALE_COLUMNS} FROM unnest(${places}::int[], ${customers}::int[], ${days}::int[]) r(place, customer, day),
        LATERAL (SELECT * FROM "Visit" v WHERE "customerId" = r.customer AND v.day = r.day AND ${IS_PUBLISHED} OFFSET 0) v`,
  );
  return groupBy(sales, ({ place }) => place);
}

/** Matches the rows to what is stored now. They are matched again once the import is published. */
export async function matchToStore(db: Db, matches: Match[]): Promise<Overlap> {
  const sameDay = await loadSameDay(db, matches);
  const overlap: Overlap = { fresh: [], repeats: [] };
  for (const [place, match] of matches.entries()) {
    const { visit: row, member } = match;
    const stored = sameDay.get(place) ?? [];
    const own = stored.filter(({ customerId }) => customerId === member.id);
    const same = own.find(
      (sale) => sale.importId !== null && sale.hasTime === row.hasTime && minuteOfSale(sale) === minuteOfSale(row),
    );
    if (same) {
      overlap.repeats.push({ key: same.key, amount: row.amount });
      continue;
    }
    const visit = findVisitOf(
      row,
      own.filter(({ matchedTo }) => matchedTo === null),
    );
    // What another customer's card already has is left out.
    if (
      visit ||
      !findVisitOf(
        row,
        stored.filter(({ customerId }) => customerId !== member.id),
      )
    ) {
      overlap.fresh.push({ ...match, matchedTo: visit?.key ?? null });
    }
  }
  return overlap;
}
