import { z } from "zod";
import type { Import } from "../generated/prisma/client.js";
import type { App } from "../platform/app.js";
import { found } from "../platform/errors.js";
import type { RejectedRow } from "./reader/sale.js";
import { importedSchema, type Summary } from "./summary.js";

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
