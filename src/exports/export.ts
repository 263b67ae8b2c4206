import { customerPages } from "../customers/pages.js";
import { reviewStore } from "../forecast/review.js";
import { startDay } from "../forecast/start-day.js";
import { formatDay } from "../model/day.js";
import type { App } from "../platform/app.js";
import { epochMs, join, raw, type Sql, selectRows, sql } from "../platform/database/sql.js";
import { formatInstant } from "../platform/local-time.js";
import { minorDigitsOf } from "../platform/money.js";
import type { Store } from "../stores/store.js";
import { type Cell, type Pages, serialize } from "./format.js";
import type { ExportFormat, ExportKind } from "./kinds.js";
import { type Column, EXPORT_TABLES, type ExportTable } from "./tables.js";

type Row = Record<string, Cell>;

/** With no server running, nothing else would have made the forecasts of a fresh import. */
async function catchUp(app: App, store: Store): Promise<void> {
  if (store.row.rebuildWanted) await startDay(app, store.id);
  while (await reviewStore(app, store.id));
}

function selected([name, [value, shown]]: [string, Column]): Sql {
  return sql`${shown === "time" ? epochMs(value.sql) : value} AS ${raw(`"${name}"`)}`;
}

async function* pagesOf(app: App, store: Store, table: ExportTable, format: ExportFormat): Pages<Row> {
  const minorUnits = format === "csv" ? 10 ** minorDigitsOf(store.settings.currency) : 1;
  const show = {
    day: formatDay,
    time: (time: number): string => formatInstant(time, store.zone),
    money: (amount: number): number => amount / minorUnits,
  };
  const columns = Object.entries(table.columns);
  const converted = columns.flatMap(([name, [, shown]]) => (shown ? [{ name, convert: show[shown] }] : []));
  for await (const ids of customerPages(app.db, store.id, table.customersPerPage)) {
    const rows = await selectRows<Row>(
      app.db,
      sql`SELECT ${join(columns.map(selected))}
          FROM (SELECT * FROM "Customer" WHERE id = ANY(${ids}::int[])) c JOIN "Store" s ON s.id = c."storeId" ${table.from}
          ORDER BY c.id, ${table.order}`,
    );
    for (const row of rows) {
      for (const { name, convert } of converted) if (row[name] !== null) row[name] = convert(Number(row[name]));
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
