import { z } from "zod";
import type { RejectedRow } from "../../files/reader/sale.js";
import type { Import } from "../../generated/prisma/client.js";
import type { App } from "../../platform/app.js";
import { found } from "../../platform/errors.js";

const count = z.int();

const summarySchema = z.object({
  imported: count.describe("Visits added, or in a preview those that would be"),
  duplicates: count.describe("Sales that the store, or an earlier row of the file, already had"),
  rejected: count,
  leftOut: z.object({ anonymous: count, refunds: count, voids: count, other: count }),
  customers: count,
  newCustomers: count,
  withoutPhone: count.describe("Customers known only by a member code"),
  givenPhone: count.describe("Customers who were known only by a code, and get their number from this file"),
  consenting: count.describe("Customers with a phone number who say yes in the named column and have not opted out"),
  optedOut: count.describe("Customers who say yes in the file, and stay opted out"),
  firstDay: z.iso.date().nullable(),
  lastDay: z.iso.date().nullable(),
  layout: z.string().nullable().describe("The till, if the layout is a known one"),
  header: z.array(z.string()),
  columns: z.record(z.string(), z.string()).describe("The heading that was taken for each role"),
  firstRejected: z.array(z.object({ line: count, reason: z.string() })),
  warnings: z.array(z.string()),
});

export type Summary = z.output<typeof summarySchema>;

export const previewSchema = summarySchema.extend({
  currency: z.string(),
  sample: z
    .array(z.object({ line: count, customer: z.string(), name: z.string(), at: z.string(), amount: count.nullable() }))
    .describe("The first visits, as they were understood"),
});

export type Preview = z.output<typeof previewSchema>;

export const importedSchema = summarySchema.extend({ id: count });

export type Imported = z.output<typeof importedSchema>;

export const importRecordSchema = importedSchema.extend({
  fileName: z.string(),
  createdAt: z.iso.datetime(),
  status: z.enum(["published", "undone"]),
  stamps: z.boolean(),
});

export type ImportRecord = z.output<typeof importRecordSchema>;

const ON_RECORD = { in: importRecordSchema.shape.status.options };
const LISTED = 200;
const PAGE = 5000;

function recordOf({ id, fileName, createdAt, status, stamps, summary }: Import): ImportRecord {
  const state = status === "undone" ? status : "published";
  return { id, fileName, createdAt: createdAt.toISOString(), status: state, stamps, ...(summary as Summary) };
}

/** The latest first. */
export async function listImports(app: App, storeId: string): Promise<ImportRecord[]> {
  const rows = await app.db.import.findMany({
    where: { storeId, status: ON_RECORD },
    orderBy: { id: "desc" },
    take: LISTED,
  });
  return rows.map(recordOf);
}

export async function findImport(app: App, storeId: string, id: number): Promise<ImportRecord> {
  return recordOf(found(await app.db.import.findFirst({ where: { id, storeId, status: ON_RECORD } }), "import"));
}

export async function* rejectedRowsOf(app: App, importId: number): AsyncGenerator<RejectedRow[]> {
  for (let after: number | undefined = 0; after !== undefined; ) {
    const page: (RejectedRow & { id: number })[] = await app.db.rejectedRow.findMany({
      where: { importId, id: { gt: after } },
      orderBy: { id: "asc" },
      take: PAGE,
    });
    yield page.map(({ line, reason }) => ({ line, reason })).sort((a, b) => a.line - b.line);
    after = page[PAGE - 1]?.id;
  }
}
