import { z } from "zod";
import { foldEmail } from "../files/values/text.js";
import { waitForSaves } from "../forecast/stale-marks.js";
import type { Customer } from "../generated/prisma/client.js";
import { type Db, epochMs, idRow, join, raw, type Sql, selectRows, sql, timestamp } from "../platform/database/sql.js";
import { Refusal } from "../platform/errors.js";
import { line, phoneField } from "../platform/fields.js";
import { toE164 } from "../platform/phone.js";
import type { Store } from "../stores/store.js";
import { refreshConsent, withdrawConsent } from "./consent/ledger.js";
import { digestOf, erasureMark } from "./consent/suppression.js";

// Who someone is. A customer's row holds their main number, code and chat address; an Identity is any other that leads to them.

/** What a caller or a file can name a customer by. */
export type NamingKind = "code" | "phone";
export type IdentityKind = NamingKind | "chat";

/** An address is where a message goes: a phone number, or an id in a chat app, after its channel's name and a colon. */
export const isChatAddress = (address: string): boolean => address.includes(":");

export function mainAddressesOf({ phone, chat }: Pick<Customer, "phone" | "chat">): string[] {
  return [phone, chat].filter((address) => address !== null);
}

/** "second" is one that is still theirs beside the main one. A "former" one leads to them until someone else takes it. */
export const standingField = z.enum(["main", "second", "former"]);
export type Standing = z.output<typeof standingField>;

/** How a caller names a customer. At least one of the two is given. */
export interface Naming {
  store: Store;
  phone: string | null;
  code: string | null;
}

export const namingSchema = z.strictObject({
  phone: phoneField.nullish(),
  memberCode: line(200).nullish().describe("May stand in for `phone`, and outranks it if both are known"),
});

export function readNaming(store: Store, { phone, memberCode }: z.output<typeof namingSchema>): Naming {
  const code = memberCode ? foldEmail(memberCode.normalize("NFKC")) : null;
  if (!phone && code === null)
    throw new Refusal("phone: give a phone number, or a memberCode in its place.", "invalid", "bad-phone");
  return { store, phone: phone ? toE164(phone, store.country) : null, code };
}

/** For the store `s`. A code is marked, since one may look like a number. */
export function digestAs(kind: IdentityKind | "address", value: Sql): Sql {
  return digestOf(kind === "code" ? sql`'code ' || ${value}` : value);
}

/**
 * The one resolver: the customers of the store `s` who have or had this number or code, each with its `standing`.
 * Whoever has it now comes first.
 */
export function holdersOf(
  kind: IdentityKind | "address",
  value: Sql,
  { withReleased = false }: { withReleased?: boolean } = {},
): Sql {
  const holdersIn = (column: string): Sql =>
    sql`(SELECT *, 'main' AS standing FROM "Customer" WHERE "storeId" = s.id AND ${raw(column)} = ${value} LIMIT 1)`;
  return sql`
    ${join((kind === "address" ? ["phone", "chat"] : [kind]).map(holdersIn), " UNION ALL ")}
    UNION ALL SELECT c.*, CASE WHEN "isReleased" THEN 'released' WHEN i.value IS NULL THEN 'former' ELSE 'second' END
    FROM (
      SELECT "customerId", value, "isReleased" FROM "Identity"
      WHERE "storeId" = s.id AND digest = ${digestAs(kind, value)} AND (NOT "isReleased" OR ${withReleased}) LIMIT 1) i,
      LATERAL (SELECT * FROM "Customer" WHERE id = i."customerId" LIMIT 1) c`;
}

const holderRow = z.object({
  id: z.int(),
  storeId: z.string(),
  phone: z.string().nullable(),
  chat: z.string().nullable(),
  standing: standingField,
});

/** The customer to whom an address leads. */
export async function findHolder(
  db: Db,
  storeId: string,
  address: string,
): Promise<z.output<typeof holderRow> | undefined> {
  const [holder] = await selectRows(
    db,
    holderRow,
    sql`SELECT h.id, h."storeId", phone, chat, standing FROM "Store" s, LATERAL (${holdersOf("address", sql`${address}::text`)}) h
        WHERE s.id = ${storeId}::uuid LIMIT 1`,
  );
  return holder;
}

/** When the holder of this number or code in the store `s` was last erased, if ever. */
export function erasedAtOf(kind: IdentityKind, value: Sql): Sql {
  return sql`(SELECT ${epochMs("at")} FROM "Suppression" WHERE "storeId" = s.id AND digest = ${erasureMark(digestAs(kind, value))})`;
}

/** Has a number or a code go on leading to the customer when it is not their main one. */
export async function keepIdentity(
  tx: Db,
  { id, storeId }: Pick<Customer, "id" | "storeId">,
  kind: IdentityKind,
  value: string | null,
  standing: Exclude<Standing, "main">,
): Promise<void> {
  if (value === null) return;
  const shown = standing === "second" ? sql`${kind}::text, ${value}::text` : sql`NULL, NULL`;
  await tx.$executeRaw`
    INSERT INTO "Identity" ("storeId", digest, "customerId", kind, value)
    SELECT s.id, ${digestAs(kind, sql`${value}::text`)}, ${id}::int, ${shown} FROM "Store" s WHERE s.id = ${storeId}::uuid
    ON CONFLICT ("storeId", digest) DO UPDATE SET "customerId" = excluded."customerId", kind = excluded.kind,
      value = excluded.value, "isReleased" = false`;
}

/** Stops a second or former number from leading to whoever had it, and ends its consent. Returns who that was. */
export async function releaseNumber(tx: Db, storeId: string, phone: string, now: number): Promise<number | undefined> {
  const [holder] = await selectRows(
    tx,
    idRow,
    sql`SELECT "customerId" AS id FROM released`,
    sql`WITH released AS (
      UPDATE "Identity" i SET "isReleased" = true, kind = NULL, value = NULL FROM "Store" s
      WHERE s.id = ${storeId}::uuid AND i."storeId" = s.id AND digest = ${digestAs("phone", sql`${phone}::text`)} AND NOT "isReleased"
      RETURNING "customerId")`,
  );
  if (holder)
    await withdrawConsent(tx, [holder.id], { at: now, source: "new-number", grants: sql`e.phone = ${phone}` });
  return holder?.id;
}

/** Makes `phone` the number that texts go to, with whatever consent it has. The one before it keeps the standing given. */
export async function setMainNumber(
  tx: Db,
  customer: Pick<Customer, "id" | "storeId" | "phone">,
  phone: string,
  oldStanding: Exclude<Standing, "main">,
): Promise<void> {
  const { id, storeId } = customer;
  await waitForSaves(tx, storeId);
  await tx.customer.update({ where: { id }, data: { phone, failedTexts: 0 }, select: { id: true } });
  await tx.identity.deleteMany({ where: { customerId: id, kind: "phone", value: phone } });
  await keepIdentity(tx, customer, "phone", customer.phone, oldStanding);
  await refreshConsent(tx, [id]);
}

/** Makes `chat` the address that messages go to. The one before it is still theirs. */
export async function setMainChat(
  tx: Db,
  customer: Pick<Customer, "id" | "storeId" | "chat">,
  chat: string,
): Promise<void> {
  const { id, storeId } = customer;
  await waitForSaves(tx, storeId);
  await tx.customer.update({ where: { id }, data: { chat }, select: { id: true } });
  await tx.identity.deleteMany({ where: { customerId: id, kind: "chat", value: chat } });
  await keepIdentity(tx, customer, "chat", customer.chat, "second");
  await refreshConsent(tx, [id]);
}

export async function secondIdentities(db: Db, customerId: number): Promise<{ kind: IdentityKind; value: string }[]> {
  const rows = await db.identity.findMany({ where: { customerId, value: { not: null } }, orderBy: { value: "asc" } });
  return rows.map(({ kind, value }) => ({ kind: kind as IdentityKind, value: value as string }));
}

/** Opts out and marks all that leads to the customer, but for what another customer has taken since. */
export async function markErased(tx: Db, customer: Customer, at: Date): Promise<void> {
  const { id, storeId } = customer;
  await tx.$executeRaw`
    INSERT INTO "Suppression" AS x ("storeId", digest, at)
    SELECT s.id, unnest(ARRAY[own.digest, ${erasureMark(raw("own.digest"))}]), ${timestamp(at.getTime())}::timestamp
    FROM "Store" s, LATERAL (
      SELECT ${digestOf(raw("address"))} AS digest FROM unnest(${mainAddressesOf(customer)}::text[]) address
      UNION SELECT a.digest FROM "Identity" a WHERE a."customerId" = ${id} AND NOT EXISTS (
        SELECT FROM "Customer" c WHERE c."storeId" = s.id AND c.id <> a."customerId"
          AND a.digest IN (${digestAs("phone", raw("c.phone"))}, ${digestAs("code", raw("c.code"))}))
    ) own WHERE s.id = ${storeId}::uuid AND own.digest IS NOT NULL
    ON CONFLICT ("storeId", digest) DO UPDATE SET at = excluded.at, journaled = false WHERE x.at < excluded.at`;
}

/** Those of the numbers or codes whose holder was erased, and when. */
export function findErased(
  db: Db,
  storeId: string,
  kind: IdentityKind,
  values: string[],
): Promise<{ value: string; at: number }[]> {
  return selectRows(
    db,
    z.object({ value: z.string(), at: z.number() }),
    sql`SELECT * FROM (
          SELECT value, ${erasedAtOf(kind, raw("value"))} AS at FROM "Store" s, unnest(${values}::text[]) value
          WHERE s.id = ${storeId}::uuid AND EXISTS (SELECT FROM "Erasure" WHERE "storeId" = ${storeId}::uuid) OFFSET 0
        ) marks WHERE at IS NOT NULL`,
  );
}

/** Whether the code of the customer `c` of the store `s` was that of someone who was erased. */
export const HAS_ERASED_CODE = sql`EXISTS (
  SELECT FROM "Suppression" x WHERE x."storeId" = s.id AND x.digest = ${digestAs("code", raw("c.code"))} OFFSET 0)`;
