import { z } from "zod";
import { CardEntryKind } from "../generated/prisma/client.js";
import { type Db, epochMs, raw, records, selectRows, sql } from "../platform/database/sql.js";
import { found, Refusal } from "../platform/errors.js";
import { hashToken } from "../platform/tokens.js";
import type { Store } from "../stores/store.js";

// A caller's id makes a request safe to repeat. But two tills may both number a receipt 1001, and one till may come
// back with a new token, so an id is unique only to its till, and a till is not only its token.

type KeyedTable = "Visit" | "CardEntry";

/** A request with a caller's id. Without a tablet, it came with the owner's token or session. */
export interface KeyedAct {
  store: Store;
  key: string;
  tabletId: string | null;
  /** Only if the caller said exactly when. */
  exactTime: number | null;
}

const keyedRow = z.object({ key: z.string(), tabletId: z.string().nullable(), customerId: z.int(), at: z.number() });
const ROWS = {
  Visit: keyedRow.extend({ day: z.int(), fingerprint: z.int().nullable() }),
  CardEntry: keyedRow.extend({ kind: z.enum(CardEntryKind), stamps: z.int() }),
};
export type KeyedRow<Table extends KeyedTable> = z.output<(typeof ROWS)[Table]>;

/** No two tills come up with the same one of these. */
const RANDOM_ID = /^[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}$/i;

/** For each act, the rows that any caller has stored under its id. */
export async function findKeyed<Table extends KeyedTable>(
  db: Db,
  table: Table,
  acts: readonly Pick<KeyedAct, "store" | "key">[],
): Promise<KeyedRow<Table>[][]> {
  const wanted = acts.map(({ store, key }, n) => ({ n, storeId: store.id, key }));
  const name = raw(`"${table}"`);
  const rows = await selectRows(
    db,
    z.object({ n: z.int(), stored: ROWS[table] as z.ZodType as z.ZodType<KeyedRow<Table>> }),
    sql`SELECT n, to_jsonb(t) || jsonb_build_object('at', ${epochMs("t.at")}) AS stored
        FROM ${records(wanted, { n: "int", storeId: "uuid", key: "text" })}, LATERAL (
          (SELECT * FROM ${name} WHERE "storeId" = r."storeId" AND key = r.key LIMIT 1)
          UNION ALL (SELECT * FROM ${name} WHERE "storeId" = r."storeId" AND "callerKey" = r.key OFFSET 0)) t`,
  );
  const found = acts.map((): KeyedRow<Table>[] => []);
  for (const { n, stored } of rows) found[n].push(stored);
  return found;
}

/** Whether a caller with one token may be the one who had another: the owner, or a till that took the other's place. */
export async function mayBeSameTill(db: Db, tabletId: string | null, earlierId: string | null): Promise<boolean> {
  if (tabletId === earlierId || tabletId === null || earlierId === null) return true;
  const tablets = await db.tablet.findMany({ where: { id: { in: [tabletId, earlierId] } } });
  const [present, earlier] = [tabletId, earlierId].map((wanted) => tablets.find(({ id }) => id === wanted));
  return earlier?.revokedAt !== null || (earlier.name === present?.name && earlier.branchId === present.branchId);
}

export type Verdict<Row> = { repeats: Row } | { key: string; callerKey: string | null } | Refusal;

/** Whether an act repeats one of those stored under its id, is new and with which keys, or misuses its till's id. */
export async function judgeKey<Row extends z.output<typeof keyedRow>>(
  db: Db,
  { key, tabletId, exactTime }: KeyedAct,
  stored: readonly Row[],
  saysTheSame: (row: Row) => boolean,
): Promise<Verdict<Row>> {
  if (stored.length === 0) return { key, callerKey: null };
  const own = stored.find((row) => row.tabletId === tabletId);
  for (const row of (own ? [own] : stored).filter(saysTheSame)) {
    if (RANDOM_ID.test(key) || row.at === exactTime || (await mayBeSameTill(db, tabletId, row.tabletId)))
      return { repeats: row };
  }
  if (own)
    return new Refusal(`The id ${key} belongs to another request from this till. Give each its own.`, "conflict");
  return { key: `${[...key].slice(0, 50).join("")}~${hashToken(`${tabletId} ${key}`).slice(0, 16)}`, callerKey: key };
}

/** The row that a caller means by an id: its own, and never another till's that happens to share it. The owner means the id as it is exported. */
export async function findMeant<Table extends KeyedTable>(
  db: Db,
  table: Table,
  act: Omit<KeyedAct, "exactTime">,
  what: string,
): Promise<KeyedRow<Table>> {
  const [stored] = await findKeyed(db, table, [act]);
  const own = stored.find(({ tabletId, key }) => (act.tabletId === null ? key === act.key : tabletId === act.tabletId));
  if (own) return own;
  const inherited: KeyedRow<Table>[] = [];
  for (const row of stored)
    if (RANDOM_ID.test(act.key) || (await mayBeSameTill(db, act.tabletId, row.tabletId))) inherited.push(row);
  if (inherited.length > 1)
    throw new Refusal(`Several earlier tills have a ${what} with this id. The owner can undo it.`, "conflict");
  return found(inherited[0], `${what} from this till`);
}
