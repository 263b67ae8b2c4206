import { parsePhoneNumberFromString } from "libphonenumber-js";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { type App, perApp } from "../../platform/app.js";
import { selectRows, sql } from "../../platform/database/sql.js";
import type { Store } from "../../stores/store.js";
import { PAGE_SIZE } from "../paging.js";

// No ordinary index finds a part of a name or the end of a number, but a few megabytes of text are searched in about a
// millisecond. Each full page of customers is kept until the store's revision moves, as it does at every import and
// edit. The last page, where newcomers are, is read each time.

/** A line for each customer. */
interface Page {
  ids: number[];
  lines: string[];
  text: string;
}

interface Directory {
  revision: number;
  pages: Page[];
}

export const MOST_MATCHES = 200;
const MOST_PAGES_KEPT = 1000;

const directories = perApp(
  () =>
    new LRUCache<string, Directory>({
      maxSize: MOST_PAGES_KEPT,
      sizeCalculation: ({ pages }) => Math.max(1, pages.length),
    }),
);

/** Sets aside letter case, width, accents and the choice of kana. */
function fold(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60));
}

async function readPage(app: App, store: Store, after: number): Promise<Page> {
  const [{ ids, lines }] = await selectRows(
    app.db,
    z.object({ ids: z.array(z.int()).nullable(), lines: z.array(z.string()).nullable() }),
    sql`SELECT array_agg(id) AS ids, array_agg(concat_ws(chr(9), replace(name, ' ', ''), code, phone, others)) AS lines FROM (
      SELECT id, name, code, phone, (SELECT string_agg(value, chr(9)) FROM "Identity" WHERE "customerId" = c.id) AS others
      FROM "Customer" c WHERE "storeId" = ${store.id}::uuid AND id > ${after}
      ORDER BY id LIMIT ${PAGE_SIZE}) page`,
  );
  const folded = (lines ?? []).map(fold);
  return { ids: ids ?? [], lines: folded, text: folded.join("\n") };
}

async function readDirectory(app: App, store: Store): Promise<Page[]> {
  const { revision } = store.row;
  const kept = directories(app).get(store.id);
  const pages = kept?.revision === revision ? [...kept.pages] : [];
  // An import fills in names for a while after it has moved the revision.
  const isSettled = (await app.db.import.count({ where: { storeId: store.id, dueAt: { not: null } } })) === 0;
  for (;;) {
    const page = await readPage(app, store, pages.at(-1)?.ids.at(-1) ?? 0);
    if (page.ids.length === PAGE_SIZE) pages.push(page);
    else {
      if (isSettled) directories(app).set(store.id, { revision, pages });
      return [...pages, page];
    }
  }
}

/** The ways to read a query. A customer matches if they have all the words of one. */
function readingsOf(query: string, { country, callingCode }: Store): string[][] {
  const folded = fold(query);
  const words = folded.split(/\s+/).filter(Boolean);
  const digits = folded.replace(/\D/g, "");
  if (digits === "" || !/^[\d\s()+.…‐-―−ー-]+$/.test(folded)) return [words];
  const whole = parsePhoneNumberFromString(folded, country);
  const national = digits.startsWith("0") ? [[callingCode + digits.slice(1)]] : [];
  return [[folded.trim()], [digits], ...national, ...(whole?.isPossible() ? [[whole.number]] : [])];
}

/** The customers with the query in their name, code or number; if there are too many, the newest of them. */
export async function searchCustomers(app: App, store: Store, query: string): Promise<number[]> {
  const readings = readingsOf(query, store);
  const matches = (text: string): boolean => readings.some((words) => words.every((word) => text.includes(word)));
  const found: number[] = [];
  for (const { ids, lines, text } of (await readDirectory(app, store)).reverse()) {
    if (matches(text)) found.push(...ids.filter((_, index) => matches(lines[index])).reverse());
    if (found.length >= MOST_MATCHES) break;
  }
  return found.slice(0, MOST_MATCHES);
}
