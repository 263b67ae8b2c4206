import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { pipeline, type Readable } from "node:stream";
import { createGunzip, createGzip } from "node:zlib";
import type pg from "pg";
import split from "split2";
import { z } from "zod";
import { Refusal } from "../errors.js";
import { packageVersion } from "../package-path.js";
import { APPLIED_MIGRATIONS, ownNames, splitMigrations } from "./migrate.js";
import { type Sql, sql } from "./sql.js";

// A backup is gzipped JSON lines: a header, then pages of rows in PostgreSQL's text form, then the number of rows.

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

/** Selects `Header["tables"]`. */
export const ownTables = (): Sql => sql`
  SELECT coalesce(json_object_agg(relname, ARRAY(
    SELECT attname FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped ORDER BY attnum
  ) ORDER BY relname), '{}') AS tables
  FROM pg_class c WHERE relkind = 'r' AND relnamespace = to_regnamespace(quote_ident(current_schema())) AND relname = ANY(${ownNames()}::text[])`;

const PAGE_BYTES = 256 * 1024;
const FIRST_PAGE_ROWS = 20;
const MOST_PAGE_ROWS = 2000;

const SEQUENCES = `SELECT coalesce(json_object_agg(sequencename, last_value), '{}') AS sequences
  FROM pg_sequences WHERE schemaname = current_schema() AND last_value IS NOT NULL`;

type CursorOf = (table: string) => string;

/**
 * Opens a cursor on every table, all at one moment. A held cursor outlives its transaction: the commit copies the raw
 * rows aside, which is quick, and the slow turning of them into text then leaves the embedded session free.
 */
async function snapshot(client: pg.ClientBase, cursorOf: CursorOf, now: number): Promise<Header> {
  await client.query("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
  const { text, values } = ownTables();
  const { tables, sequences } = headerSchema
    .pick({ tables: true, sequences: true })
    .parse({ ...(await client.query(text, values)).rows[0], ...(await client.query(SEQUENCES)).rows[0] });
  const migrations = (await client.query(APPLIED_MIGRATIONS)).rows.map(({ name }) => name);
  const declare = (table: string): string =>
    `DECLARE ${cursorOf(table)} NO SCROLL CURSOR WITH HOLD FOR SELECT "${table}".*::"${table}" AS fields FROM "${table}"`;
  await client.query([...Object.keys(tables).map(declare), "COMMIT"].join(";"));
  const createdAt = new Date(now).toISOString();
  return { format: FORMAT, version: packageVersion(), createdAt, migrations, tables, sequences };
}

async function* fetchPages(client: pg.ClientBase, table: string, cursor: string): AsyncGenerator<Page> {
  for (let size = FIRST_PAGE_ROWS; ; ) {
    const rows = (await client.query<{ fields: string }>(`FETCH ${size} FROM ${cursor}`)).rows.map((row) => row.fields);
    if (rows.length > 0) yield { table, rows };
    if (rows.length < size) return;
    const bytes = rows.reduce((sum, row) => sum + row.length, 0);
    size = Math.min(MOST_PAGE_ROWS, Math.ceil((size * PAGE_BYTES) / bytes));
  }
}

async function* dumpLines(pool: pg.Pool, now: number): AsyncGenerator<string> {
  const line = (value: Line): string => `${JSON.stringify(value)}\n`;
  // Two backups at once share the embedded session, and so its cursors' names.
  const prefix = randomUUID().slice(0, 8);
  const cursorOf: CursorOf = (table) => `"${prefix} ${table}"`;
  const client = await pool.connect();
  let tables: string[] = [];
  try {
    const header = await snapshot(client, cursorOf, now);
    tables = Object.keys(header.tables);
    yield line(header);
    let totalRows = 0;
    for (const table of tables) {
      for await (const page of fetchPages(client, table, cursorOf(table))) {
        totalRows += page.rows.length;
        yield line(page);
      }
    }
    yield line({ totalRows });
  } finally {
    // A cursor that a failure has already taken away must not keep the others open.
    for (const table of tables) await client.query(`CLOSE ${cursorOf(table)}`).catch(() => {});
    // Dropping the connection ends a transaction that failed.
    client.release(tables.length === 0);
  }
}

/** The whole database as it is when the stream is first read. A failure ends the stream with an error. */
export function dumpDatabase(pool: pg.Pool, now: number): Readable {
  return pipeline(dumpLines(pool, now), createGzip({ level: 3 }), () => {});
}

const LONGEST_LINE = 256 * 1024 * 1024;

export interface Backup {
  path: string;
  header: Header;
  pages(): AsyncGenerator<Page>;
}

const damaged = (path: string): Refusal => new Refusal(`${path} is damaged or cut off. Nothing was changed.`);
const foreign = (path: string): Refusal => new Refusal(`${path} is not a backup made by Regulars.`);

async function* readLines(path: string, unreadable: (path: string) => Refusal): AsyncGenerator<unknown> {
  const lines = split(JSON.parse, { maxLength: LONGEST_LINE });
  try {
    yield* pipeline(createReadStream(path), createGunzip(), lines, () => {});
  } catch (error) {
    const { syscall, code, message } = error as NodeJS.ErrnoException;
    if (syscall) throw new Refusal(code === "ENOENT" ? `${path} does not exist.` : `${path} cannot be read (${code}).`);
    throw code?.startsWith("Z_") && message !== "incorrect header check" ? damaged(path) : unreadable(path);
  }
}

async function readHeader(path: string): Promise<Header> {
  for await (const line of readLines(path, foreign)) {
    const header = headerSchema.safeParse(line).data;
    if (header) return header;
    break;
  }
  throw foreign(path);
}

async function* readPages(path: string, header: Header): AsyncGenerator<Page> {
  let rows = 0;
  let last: unknown;
  for await (last of readLines(path, damaged)) {
    const page = pageSchema.safeParse(last).data;
    if (!page || !Object.hasOwn(header.tables, page.table)) continue;
    rows += page.rows.length;
    yield page;
  }
  if (endSchema.safeParse(last).data?.totalRows !== rows) throw damaged(path);
}

/** Reads the file to its end, so that one which is damaged, or from a newer version, is refused before any change. */
export async function openBackup(path: string): Promise<Backup> {
  const header = await readHeader(path);
  splitMigrations(header.migrations, path);
  const pages = (): AsyncGenerator<Page> => readPages(path, header);
  for await (const _page of pages());
  return { path, header, pages };
}
