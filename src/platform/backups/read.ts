import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import split from "split2";
import { splitMigrations } from "../database/migrate.js";
import { Refusal } from "../errors.js";
import { endSchema, type Header, headerSchema, type Page, pageSchema } from "./format.js";

const LONGEST_LINE = 256 * 1024 * 1024;

export interface Backup {
  path: string;
  header: Header;
  pages(): AsyncGenerator<Page>;
}

const damaged = (path: string): Refusal => new Refusal(`${path} is damaged or cut off. Nothing was changed.`);
const foreign = (path: string): Refusal => new Refusal(`${path} is not a backup made by Regulars.`);

async function* linesOf(path: string, unreadable: (path: string) => Refusal): AsyncGenerator<unknown> {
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
  for await (const line of linesOf(path, foreign)) {
    const header = headerSchema.safeParse(line).data;
    if (header) return header;
    break;
  }
  throw foreign(path);
}

async function* pagesOf(path: string, header: Header): AsyncGenerator<Page> {
  let rows = 0;
  let last: unknown;
  for await (last of linesOf(path, damaged)) {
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
  const pages = (): AsyncGenerator<Page> => pagesOf(path, header);
  for await (const _page of pages());
  return { path, header, pages };
}
