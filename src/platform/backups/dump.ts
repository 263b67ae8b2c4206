import { randomUUID } from "node:crypto";
import { pipeline, type Readable } from "node:stream";
import { createGzip } from "node:zlib";
import type pg from "pg";
import { APPLIED_MIGRATIONS, ownNames } from "../database/migrate.js";
import { packageVersion } from "../package-path.js";
import { FORMAT, type Header, type Line, type Page, TABLES_QUERY } from "./format.js";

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
  const [{ tables }] = (await client.query(TABLES_QUERY, [ownNames()])).rows;
  const [{ sequences }] = (await client.query(SEQUENCES)).rows;
  const migrations = (await client.query(APPLIED_MIGRATIONS)).rows.map(({ name }) => name);
  const declare = (table: string): string =>
    `DECLARE ${cursorOf(table)} NO SCROLL CURSOR WITH HOLD FOR SELECT "${table}".*::"${table}" AS fields FROM "${table}"`;
  await client.query([...Object.keys(tables).map(declare), "COMMIT"].join(";"));
  const createdAt = new Date(now).toISOString();
  return { format: FORMAT, version: packageVersion(), createdAt, migrations, tables, sequences };
}

async function* pagesOf(client: pg.ClientBase, table: string, cursor: string): AsyncGenerator<Page> {
  for (let size = FIRST_PAGE_ROWS; ; ) {
    const rows = (await client.query<{ fields: string }>(`FETCH ${size} FROM ${cursor}`)).rows.map((row) => row.fields);
    if (rows.length > 0) yield { table, rows };
    if (rows.length < size) return;
    const bytes = rows.reduce((sum, row) => sum + row.length, 0);
    size = Math.min(MOST_PAGE_ROWS, Math.ceil((size * PAGE_BYTES) / bytes));
  }
}

async function* linesOf(pool: pg.Pool, now: number): AsyncGenerator<string> {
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
      for await (const page of pagesOf(client, table, cursorOf(table))) {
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
  return pipeline(linesOf(pool, now), createGzip({ level: 3 }), () => {});
}
