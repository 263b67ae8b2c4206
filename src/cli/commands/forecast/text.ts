import { OUTLOOK_DAYS } from "../../../model/customer-forecast.js";
import { type Day, formatDay } from "../../../model/day.js";
import { sum } from "../../../model/statistics.js";
import { formatCount, formatPercent } from "../../../platform/figures.js";
import { formatTable } from "../../table.js";
import type { ForecastRow } from "./rows.js";

const ROWS_SHOWN = 25;
export const SOON_DAYS = 7;
const HEADER = ["Customer", "Visits", "State", "Active", `Next ${SOON_DAYS} days`, "80% window", "Timed texts", "Why"];

interface Line {
  soon: number;
  cells: (string | number)[];
}

function lineOf({ customer, outlook }: ForecastRow): Line {
  const { visitDays, state, active, window, eligible, reason } = outlook;
  const soon = sum(outlook.nextVisitByDay.slice(0, SOON_DAYS));
  const dates = `${window.from} to ${window.to}`;
  return {
    soon,
    cells: [
      customer,
      visitDays,
      state,
      formatPercent(active, 0),
      formatPercent(soon, 0),
      dates,
      eligible ? "yes" : "no",
      reason,
    ],
  };
}

/** The store's totals, then its customers, the likeliest to come soon first. */
export function forecastText(rows: Iterable<ForecastRow>, asOf: Day, showAll: boolean): string {
  const lines: Line[] = [];
  const total = { active: 0, eligible: 0, visits: 0 };
  for (const row of rows) {
    lines.push(lineOf(row));
    total.active += row.outlook.active;
    total.eligible += Number(row.outlook.eligible);
    total.visits += row.outlook.expectedVisits;
  }
  if (lines.length === 0) return "There are no customers to forecast.";

  lines.sort((a: Line, b: Line): number => b.soon - a.soon);
  const shown = showAll ? lines : lines.slice(0, ROWS_SHOWN);
  const hidden = lines.length - shown.length;
  return [
    `Forecast from ${formatDay(asOf)}`,
    `Customers: ${formatCount(lines.length)}; likely still active: ${formatCount(total.active)}; ` +
      `known well enough for timed texts: ${formatCount(total.eligible)}`,
    `Visits expected of them in ${OUTLOOK_DAYS} days: ${formatCount(total.visits)}`,
    "",
    formatTable(
      HEADER,
      shown.map(({ cells }: Line): Line["cells"] => cells),
    ),
    ...(hidden > 0
      ? ["", `${formatCount(hidden)} more, less likely to come soon. Add --all or --json to see everyone.`]
      : []),
  ].join("\n");
}
