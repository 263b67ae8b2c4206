import { z } from "zod";
import { IS_CHAT_SUPPRESSED, IS_SUPPRESSED } from "../../customers/consent/suppression.js";
import { customerPages } from "../../customers/paging.js";
import { reviewStore } from "../../forecast/recompute.js";
import { formatDay } from "../../model/day.js";
import type { App } from "../../platform/app.js";
import { epochMs, join, raw, type Sql, selectRows, sql } from "../../platform/database/sql.js";
import { formatInstant } from "../../platform/local-time.js";
import { minorDigitsOf } from "../../platform/money.js";
import type { Store } from "../../stores/store.js";
import { type Card, cardOf } from "../../visits/card.js";
import { IS_KNOWN, IS_PUBLISHED } from "../../visits/counted-visits.js";
import { startDayAndAskForSummaries } from "../refresh-summaries.js";
import { type Cell, type Pages, serialize } from "./format.js";
import type { ExportFormat, ExportKind } from "./kinds.js";

/** The SQL of a column, and how its value is shown if not as it is. */
export type Column = [value: Sql, shown?: "day" | "time" | "money" | "stamps" | "owed"];

/** What to export of the customer `c` of the store `s`. */
export interface ExportTable {
  /** Joined to the customer. */
  from: Sql;
  /** The order of one customer's rows. */
  order: Sql;
  /** How many customers make a page, so that no query keeps a tablet waiting. */
  customersPerPage: number;
  columns: Record<string, Column>;
}

const column = (value: string, shown?: Column[1]): Column => [raw(value), shown];

/** The rewards redeemed, then the stamps earned. */
const BALANCE = `array_to_string(c."rewardsRedeemed" || c."stampsEarned", ' ')`;

const WHO = {
  customerId: column("c.id"),
  memberCode: column("c.code"),
  phone: column("c.phone"),
  name: column("c.name"),
};

/** OFFSET keeps the planner to one index probe for each customer, whatever it believes of the tables' sizes. */
function rowsOf(table: string, alias: string, condition: Sql = raw("true")): Sql {
  return sql`LATERAL (SELECT * FROM ${raw(`"${table}" ${alias}`)} WHERE "customerId" = c.id AND ${condition} OFFSET 0) ${raw(alias)}`;
}

export const EXPORT_TABLES: Record<ExportKind, ExportTable> = {
  customers: {
    from: sql`LEFT JOIN ${rowsOf("Forecast", "f")} ON true WHERE f."customerId" IS NOT NULL OR ${IS_KNOWN}`,
    order: raw("c.id"),
    customersPerPage: 1000,
    columns: {
      ...WHO,
      stamps: column(BALANCE, "stamps"),
      rewardsRedeemed: column(`c."rewardsRedeemed"`),
      smsConsent: [sql`c."consentAt" IS NOT NULL AND NOT ${IS_SUPPRESSED}`],
      optedOut: [sql`CASE WHEN c.phone IS NULL THEN ${IS_CHAT_SUPPRESSED} ELSE ${IS_SUPPRESSED} END`],
      visitDays: column(`coalesce(f."visitDays", 0)`),
      firstVisit: column(`f."firstVisitDay"`, "day"),
      lastVisit: column(`f."lastVisitDay"`, "day"),
      spend: column("f.spend", "money"),
      state: column("f.state"),
      stateSince: column(`f."stateSince"`, "day"),
      cycleDays: column(`f."cycleDays"`),
      cycleLow: column(`f."cycleLow"`),
      cycleHigh: column(`f."cycleHigh"`),
      eligible: column("f.eligible"),
      active: column("f.active"),
      nextVisitFrom: column(`f."windowFrom"`, "day"),
      nextVisitTo: column(`f."windowTo"`, "day"),
      expectedVisits: column(`f."expectedVisits"`),
      forecastOn: column(`f."computedOn"`, "day"),
      stampsOwed: column(BALANCE, "owed"),
      chatConsent: [sql`c."chatConsentAt" IS NOT NULL AND NOT ${IS_CHAT_SUPPRESSED}`],
    },
  },
  visits: {
    from: sql`CROSS JOIN ${rowsOf("Visit", "v", sql`"matchedTo" IS NULL AND ${IS_PUBLISHED}`)}`,
    order: raw("v.at, v.key"),
    customersPerPage: 100,
    columns: {
      visitId: column("v.key"),
      ...WHO,
      visitedAt: column("v.at", "time"),
      visitDay: column("v.day", "day"),
      amount: column("v.amount", "money"),
      stamps: column("v.stamps"),
      branch: column(
        `(SELECT b.name FROM "Tablet" t JOIN "Branch" b ON b.id = t."branchId" WHERE t.id = v."tabletId")`,
      ),
      importId: column(`v."importId"`),
      voided: column(`v."undoneAt" IS NOT NULL`),
      voidReason: column(`v."undoReason"`),
    },
  },
  consent: {
    from: sql`CROSS JOIN ${rowsOf("ConsentEvent", "e")}`,
    order: raw("e.at, e.id"),
    customersPerPage: 1000,
    columns: {
      ...WHO,
      phone: column("e.phone"),
      action: column("e.action"),
      at: column("e.at", "time"),
      source: column("e.source"),
      wording: column("e.wording"),
      capDays: column(`e."capDays"`),
    },
  },
  messages: {
    from: sql`CROSS JOIN ${rowsOf("Message", "m")}`,
    order: raw("m.at, m.id"),
    customersPerPage: 200,
    columns: {
      messageId: column("m.id"),
      ...WHO,
      phone: column("coalesce(m.address, c.phone)"),
      at: column("m.at", "time"),
      kind: column("m.kind"),
      status: column("m.status"),
      reason: column("m.reason"),
      segments: column("m.segments"),
      body: column("m.body"),
    },
  },
};

type Row = Record<string, Cell>;

const CELL = z.union([z.string(), z.number(), z.boolean()]).nullable();

/** With no server running, nothing else would have made the forecasts of a fresh import. */
async function catchUp(app: App, store: Store): Promise<void> {
  if (store.row.rebuildWanted) await startDayAndAskForSummaries(app, store.id);
  while (await reviewStore(app, store.id));
}

function selected([name, [value, shown]]: [string, Column]): Sql {
  return sql`${shown === "time" ? epochMs(value.sql) : value} AS ${raw(`"${name}"`)}`;
}

async function* pagesOf(app: App, store: Store, table: ExportTable, format: ExportFormat): Pages<Row> {
  const minorUnits = format === "csv" ? 10 ** minorDigitsOf(store.settings.currency) : 1;
  const card = (balance: Cell): Card => {
    const [rewardsRedeemed, ...stampsEarned] = z.string().parse(balance).split(" ").map(Number);
    return cardOf(store, { rewardsRedeemed, stampsEarned });
  };
  const figure = z.number();
  const show: Record<NonNullable<Column[1]>, (cell: Cell) => Cell> = {
    day: (day) => formatDay(figure.parse(day)),
    time: (time) => formatInstant(figure.parse(time), store.zone),
    money: (amount) => figure.parse(amount) / minorUnits,
    stamps: (balance) => card(balance).stamps,
    owed: (balance) => card(balance).owed,
  };
  const columns = Object.entries(table.columns);
  const converted = columns.flatMap(([name, [, shown]]) => (shown ? [{ name, convert: show[shown] }] : []));
  const rowShape = z.object(Object.fromEntries(columns.map(([name]) => [name, CELL])));
  for await (const ids of customerPages(app.db, store.id, table.customersPerPage)) {
    const rows = await selectRows(
      app.db,
      rowShape,
      sql`SELECT ${join(columns.map(selected))}
          FROM (SELECT * FROM "Customer" WHERE id = ANY(${ids}::int[])) c JOIN "Store" s ON s.id = c."storeId" ${table.from}
          ORDER BY c.id, ${table.order}`,
    );
    for (const row of rows) {
      for (const { name, convert } of converted) if (row[name] !== null) row[name] = convert(row[name]);
    }
    yield rows;
  }
}

/** Streams one kind of a store's data, a few customers at a time. */
export async function exportStore(
  app: App,
  store: Store,
  kind: ExportKind,
  format: ExportFormat,
): Promise<AsyncIterable<string>> {
  if (kind === "customers") await catchUp(app, store);
  const table = EXPORT_TABLES[kind];
  return serialize(format, Object.keys(table.columns), pagesOf(app, store, table, format));
}
