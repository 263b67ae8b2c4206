// A backup is gzipped JSON lines: a header, then pages of rows in PostgreSQL's text form, then the number of rows.
import { z } from "zod";

export const FORMAT = "regulars-backup";

export const headerSchema = z.object({
  format: z.literal(FORMAT),
  version: z.string(),
  createdAt: z.iso.datetime(),
  migrations: z.array(z.string()).min(1),
  /** Each table's columns, in the order of its rows' fields. */
  tables: z.record(z.string(), z.array(z.string())),
  sequences: z.record(z.string(), z.number()),
});

export const pageSchema = z.object({ table: z.string(), rows: z.array(z.string()) });
export const endSchema = z.object({ totalRows: z.int() });

export type Header = z.output<typeof headerSchema>;
export type Page = z.output<typeof pageSchema>;
export type Line = Header | Page | z.output<typeof endSchema>;

/** Takes `ownNames()`, and gives `Header["tables"]`. */
export const TABLES_QUERY = `
  SELECT coalesce(json_object_agg(relname, ARRAY(
    SELECT attname FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped ORDER BY attnum
  ) ORDER BY relname), '{}') AS tables
  FROM pg_class c WHERE relkind = 'r' AND relnamespace = to_regnamespace(quote_ident(current_schema())) AND relname = ANY($1::text[])`;
