import { z } from "zod";
import { CHURN_STATES, type ChurnState } from "../../model/churn-rule.js";
import { formatDay } from "../../model/day.js";
import { sum } from "../../model/statistics.js";
import type { App } from "../../platform/app.js";
import { empty, raw, type Sql, selectRows, sql } from "../../platform/database/sql.js";
import { date, line } from "../../platform/fields.js";
import { maskPhone } from "../../platform/phone.js";
import { CENSUS } from "../../reports/census.js";
import { getOrMakeSummary } from "../../reports/summaries.js";
import type { Store } from "../../stores/store.js";
import { balanceSchema, cardOf } from "../../visits/card.js";
import { IS_KNOWN } from "../../visits/counted-visits.js";
import { labelOf, valueCurrencyOf, valueCurrencySchema, whoSchema } from "../label.js";
import { MOST_MATCHES, searchCustomers } from "./search.js";

/** Each order's column of Forecast, and its type. By state, those with the most at stake come first in each. */
const SORTS = {
  recency: ["lastVisitDay", "int"],
  frequency: ["visitDays", "int"],
  spend: ["spend", "float8"],
  value: ["valueAtStake", "real"],
  state: ["valueAtStake", "real"],
} as const;

/** Those who most need a look come last, and so first in a descending list. */
const STATE_ORDER: ChurnState[] = ["left", "churned", "retained", "new", "returned", "dormant"];

const CURSOR = /^\d_-?\d{1,16}(\.\d{1,20})?(e-?[01]\d)?_\d{1,10}$/;

export const listQuerySchema = z.object({
  q: line(100).or(z.string().trim().length(0)).optional().describe("Any part of a name, member code or number"),
  state: z.enum(CHURN_STATES).optional(),
  sort: z.enum(Object.keys(SORTS) as (keyof typeof SORTS)[]).default("recency"),
  order: z.enum(["desc", "asc"]).default("desc"),
  limit: z.coerce.number().int().min(1).max(200).default(50),
  after: z.string().regex(CURSOR, "must be the `next` of the page before").optional(),
});

export const customerPageSchema = z.object({
  customers: z.array(
    whoSchema.extend({
      phoneEnd: z.string().nullable(),
      code: z.string().nullable(),
      state: z.enum(CHURN_STATES).nullable().describe("Null before their first visit"),
      lastVisit: date.nullable(),
      visitDays: z.int(),
      spend: z.number(),
      cycleDays: z.number().nullable(),
      valueAtStake: z.number(),
      stamps: z.int(),
    }),
  ),
  next: z.string().nullable(),
  total: z.int(),
  isCutShort: z.boolean().describe(`True if a search stopped at its newest ${MOST_MATCHES} matches`),
  currency: valueCurrencySchema,
});

type ListQuery = z.output<typeof listQuerySchema>;
export type CustomerPage = z.output<typeof customerPageSchema>;
const listedRow = customerPageSchema.shape.customers.element
  .omit({ label: true, phoneEnd: true, lastVisit: true, stamps: true })
  .extend({
    name: z.string().nullable(),
    phone: z.string().nullable(),
    lastVisitDay: z.int().nullable(),
    ...balanceSchema.shape,
    cursor: z.string(),
    found: z.int(),
  });

interface Ordering {
  key: Sql;
  direction: Sql;
  /** Where a state stands in the order: the same for all, unless the order is by state. */
  rankOf(state: Sql): Sql;
  isPastCursor(rank: Sql, key: Sql, id: Sql): Sql;
}

function orderingOf({ sort, order, after }: ListQuery): Ordering {
  const [column, typeName] = SORTS[sort];
  const [type, past] = [raw(typeName), raw(order === "desc" ? "<" : ">")];
  const [lastRank, lastKey, lastId] = after?.split("_").map(Number) ?? [];
  const whole = (figure: number): number => Math.max(-(2 ** 31), Math.min(2 ** 31 - 1, Math.trunc(figure)));
  const end = order === "desc" ? 2 ** 31 - 1 : -1;
  const start = typeName === "int" ? [whole(lastKey), end] : [lastKey, end * 1e20];
  return {
    key: raw(`"${column}"`),
    direction: raw(order),
    rankOf: (state) =>
      sort === "state" ? sql`coalesce(array_position(${STATE_ORDER}::text[], ${state}::text), 0)` : sql`0::int`,
    // A later rank starts from its own beginning. Put so, the comparison is one that an index can answer.
    isPastCursor: (rank, key, id) =>
      after === undefined
        ? sql`true`
        : sql`${rank} ${past}= ${lastRank}::int AND (${key}, ${id}) ${past} (
            CASE WHEN ${rank} = ${lastRank}::int THEN ${start[0]}::${type} ELSE ${start[1]}::${type} END, ${whole(lastId)}::int)`,
  };
}

/** A page from each state's part of the index. The page wanted is among them. */
function fromIndex(store: Store, query: ListQuery, { key, direction, rankOf, isPastCursor }: Ordering): Sql {
  const rank = rankOf(raw("wanted.state"));
  return sql`
    SELECT f.*, ${rank} AS rank, 0 AS found FROM unnest(${query.state ? [query.state] : STATE_ORDER}::"ChurnState"[]) wanted(state),
    LATERAL (
      SELECT "customerId" AS id, ${key} AS key FROM "Forecast"
      WHERE "storeId" = ${store.id}::uuid AND state = wanted.state AND ${isPastCursor(rank, key, raw(`"customerId"`))}
      ORDER BY ${key} ${direction}, "customerId" ${direction} LIMIT ${query.limit + 1}
    ) f`;
}

/** Someone with no visit is found too. */
function fromMatches(ids: number[], query: ListQuery, { key, rankOf, isPastCursor }: Ordering): Sql {
  return sql`
    SELECT * FROM (
      SELECT wanted.id, coalesce(f.${key}, 0) AS key, ${rankOf(raw("f.state"))} AS rank, count(*) OVER () AS found
      FROM unnest(${ids}::int[]) wanted(id)
      LEFT JOIN LATERAL (SELECT * FROM "Forecast" WHERE "customerId" = wanted.id LIMIT 1) f ON true
      WHERE (f.state IS NOT NULL OR (SELECT ${IS_KNOWN} FROM (SELECT wanted.id) c))
        ${query.state ? sql`AND f.state = ${query.state}::"ChurnState"` : empty}
    ) matches WHERE ${isPastCursor(raw("rank"), raw("key"), raw("id"))}`;
}

async function countListed(app: App, store: Store, state: ChurnState | undefined): Promise<number> {
  const { states } = await getOrMakeSummary(app, store, CENSUS);
  return state ? states[state] : sum(Object.values(states));
}

export async function listCustomers(app: App, store: Store, query: ListQuery): Promise<CustomerPage> {
  const ordering = orderingOf(query);
  const { direction } = ordering;
  const matches = query.q ? await searchCustomers(app, store, query.q) : null;
  const inOrder = sql`ORDER BY rank ${direction}, key ${direction}, page.id ${direction}`;
  const rows = await selectRows(
    app.db,
    listedRow,
    sql`
    SELECT c.id AS "customerId", c.name, c.code, c.phone, c."stampsEarned", c."rewardsRedeemed", f.state, f."lastVisitDay", f."cycleDays",
      coalesce(f."visitDays", 0) AS "visitDays", coalesce(f.spend, 0) AS spend, coalesce(f."valueAtStake", 0) AS "valueAtStake",
      concat_ws('_', rank, replace(key::text, '+', ''), page.id) AS cursor, found
    FROM (
      SELECT * FROM (${matches ? fromMatches(matches, query, ordering) : fromIndex(store, query, ordering)}) page
      ${inOrder} LIMIT ${query.limit + 1}
    ) page
    CROSS JOIN LATERAL (SELECT * FROM "Customer" WHERE id = page.id LIMIT 1) c
    LEFT JOIN LATERAL (SELECT * FROM "Forecast" WHERE "customerId" = page.id LIMIT 1) f ON true
    ${inOrder}`,
  );
  return {
    customers: rows
      .slice(0, query.limit)
      .map(({ name, phone, lastVisitDay, cursor, found, stampsEarned, rewardsRedeemed, ...row }) => ({
        ...row,
        stamps: cardOf(store, { stampsEarned, rewardsRedeemed }).stamps,
        label: labelOf({ name, phone, code: row.code }),
        phoneEnd: phone && maskPhone(phone),
        lastVisit: lastVisitDay === null ? null : formatDay(lastVisitDay),
      })),
    next: rows.length > query.limit ? rows[query.limit - 1].cursor : null,
    total: matches ? (rows[0]?.found ?? 0) : await countListed(app, store, query.state),
    isCutShort: matches?.length === MOST_MATCHES,
    currency: valueCurrencyOf(store),
  };
}
