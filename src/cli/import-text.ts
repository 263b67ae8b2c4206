import { formatCount } from "../platform/figures.js";
import { formatMoney } from "../platform/money.js";
import type { Imported, Preview, Summary } from "../visits/imports/records.js";
import { describeLeftOut } from "./file-options.js";
import { formatTable, printable, shortTime } from "./output.js";

function describeConsent({ columns, consenting, optedOut }: Summary): string {
  if (!columns.consent) return "none; name a column with --consent-column if the file has one";
  return `${formatCount(consenting)} agreed to texts${optedOut > 0 ? `; ${formatCount(optedOut)} more stay opted out` : ""}`;
}

function formatSummary(summary: Summary): string {
  const { customers, newCustomers, withoutPhone, duplicates, rejected, firstDay, lastDay } = summary;
  const phoneHint = summary.layout === "Square" ? "; give Square's customer directory with --customers" : "";
  const facts = {
    Layout: summary.layout,
    Columns: Object.entries(summary.columns)
      .map(([role, heading]) => `${role} = ${heading}`)
      .join("; "),
    Days: firstDay && `${firstDay} to ${lastDay}`,
    "New visits": formatCount(summary.imported),
    Duplicates: duplicates > 0 && formatCount(duplicates),
    Customers: `${formatCount(customers)}, of whom ${formatCount(newCustomers)} new`,
    "No phone": withoutPhone > 0 && `${formatCount(withoutPhone)}, who get forecasts but no texts${phoneHint}`,
    Phones: summary.givenPhone > 0 && `${formatCount(summary.givenPhone)} added to customers who had none`,
    Consent: describeConsent(summary),
    "Left out": describeLeftOut(summary.leftOut),
    Rejected: rejected > 0 && formatCount(rejected),
  };
  return [
    ...Object.entries(facts).flatMap(([label, value]) => (value ? `${label.padEnd(12)}${value}` : [])),
    ...summary.firstRejected.map(({ line, reason }) => `  Line ${line}: ${reason}`),
  ]
    .map(printable)
    .join("\n");
}

export function formatPreview(preview: Preview): string {
  const rows = preview.sample.map(({ line, customer, name, at, amount }) => [
    line,
    customer,
    name,
    shortTime(at),
    amount === null ? "" : formatMoney(amount, preview.currency, "en"),
  ]);
  const sample = rows.length > 0 ? `\n\n${formatTable(["Line", "Customer", "Name", "When", "Amount"], rows)}` : "";
  return formatSummary(preview) + sample;
}

export function formatImported(result: Imported, withSummary: boolean): string {
  const { id, imported, rejected } = result;
  return [
    ...(withSummary ? [formatSummary(result), ""] : []),
    `Import ${id} is done. Visits added: ${formatCount(imported)}. To take it back: regulars imports undo ${id}`,
    ...(rejected > 0 ? [`For all the rejected rows: regulars imports rejected ${id}`] : []),
  ].join("\n");
}
