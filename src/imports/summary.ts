import { z } from "zod";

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
