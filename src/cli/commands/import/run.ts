import { openAsBlob } from "node:fs";
import { basename } from "node:path";
import { createInterface } from "node:readline/promises";
import { Readable } from "node:stream";
import type { ReadOptions } from "../../../files/reader/options.js";
import { inspectFile } from "../../../files/tables/open.js";
import { JSON_LINES } from "../../../http/headers.js";
import type { WorkEvent } from "../../../http/long-work.js";
import { Refusal } from "../../../platform/errors.js";
import { formatCount } from "../../../platform/figures.js";
import { formatMoney } from "../../../platform/money.js";
import type { Imported, ImportRecord, Preview, Summary } from "../../../visits/imports/records.js";
import { type ApiClient, download, withStore } from "../../api-client.js";
import type { StoreOptions } from "../../options.js";
import { describeLeftOut, printable, printJson, shortTime, warn } from "../../output.js";
import { progress } from "../../progress.js";
import { formatTable } from "../../table.js";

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

function formatImported(result: Imported, withSummary: boolean): string {
  const { id, imported, rejected } = result;
  return [
    ...(withSummary ? [formatSummary(result), ""] : []),
    `Import ${id} is done. Visits added: ${formatCount(imported)}. To take it back: regulars imports undo ${id}`,
    ...(rejected > 0 ? [`For all the rejected rows: regulars imports rejected ${id}`] : []),
  ].join("\n");
}

export function formatImports(imports: ImportRecord[]): string {
  if (imports.length === 0) return "Nothing has been imported yet.";
  return formatTable(
    ["Import", "When (UTC)", "File", "Visits", "Rejected", "Status"],
    imports.map((one) => [one.id, shortTime(one.createdAt), one.fileName, one.imported, one.rejected, one.status]),
  );
}

export interface ImportOptions extends StoreOptions, ReadOptions {
  preview?: boolean;
  yes?: boolean;
  customers?: string;
  stamps?: boolean;
  rejected?: string;
}

async function formOf(paths: Record<string, string | undefined>): Promise<FormData> {
  const form = new FormData();
  for (const [part, path] of Object.entries(paths)) {
    if (path === undefined) continue;
    if ((await inspectFile(path)).size === null)
      throw new Refusal(`${path} is not a plain file. Save it as one first.`);
    form.set(part, await openAsBlob(path), basename(path));
  }
  return form;
}

async function upload<Result>(api: ApiClient, route: string, body: FormData, label: string): Promise<Result> {
  // To be able to follow a redirect, fetch would keep the whole body in memory.
  const response = await api.fetch(route, {
    method: "POST",
    body,
    headers: { accept: JSON_LINES },
    redirect: "error",
    window: null,
  });
  const show = progress(label);
  let isLong = false;
  for await (const line of createInterface(Readable.from(response.body ?? []))) {
    const event = JSON.parse(line) as WorkEvent<Result>;
    if ("result" in event) return event.result;
    if ("problem" in event) throw new (event.problem.status < 500 ? Refusal : Error)(event.problem.detail);
    isLong ||= event.progress > 0 && event.progress < 0.5;
    if (isLong) show(event.progress);
  }
  throw new Error("The server stopped answering. `regulars imports list` shows whether the import was completed.");
}

async function confirm(): Promise<boolean> {
  const terminal = createInterface(process.stdin, process.stderr);
  // Ctrl-C and Ctrl-D are a no.
  const answer = await terminal.question("\nImport? [y/N] ").catch((): string => "");
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

export async function importFile(file: string, options: ImportOptions): Promise<void> {
  const { preview, yes, customers, rejected, json, store, data, ...reading } = options;
  if (preview && rejected)
    throw new Refusal("A preview shows the first rejected rows itself; --rejected is for an import.");
  const form = await formOf({ file, customers });
  const query = new URLSearchParams(
    Object.entries(reading).map(([name, value]): [string, string] => [name, String(value)]),
  );
  const asks = !yes && !json && process.stdin.isTTY && process.stdout.isTTY;
  await withStore({ store, data }, async (api) => {
    if (preview || asks) {
      const seen = await upload<Preview>(api, `/v1/imports/preview?${query}`, form, "Reading");
      if (json) printJson(seen);
      else console.log(formatPreview(seen));
      seen.warnings.forEach(warn);
      if (preview || !(await confirm())) return console.error("Nothing was stored.");
    }
    const result = await upload<Imported>(api, `/v1/imports?${query}`, form, "Importing");
    if (json) printJson(result);
    else console.log(formatImported(result, !asks));
    if (!asks) result.warnings.forEach(warn);
    if (rejected) await download(api, `/v1/imports/${result.id}/rejected`, rejected);
  });
}
