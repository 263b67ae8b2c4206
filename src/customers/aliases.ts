// A till's files go on naming a customer by a number or a code that they have dropped.
import { digestOf } from "../consent/suppression.js";
import type { Customer } from "../generated/prisma/client.js";
import { type Db, raw, type Sql, sql, timestamp } from "../platform/database/sql.js";

export type Identifier = "code" | "phone";

/** For the store `s`. A code is marked, since one may look like a number. */
export function digestAs(kind: Identifier, value: Sql): Sql {
  return digestOf(kind === "code" ? sql`'code ' || ${value}` : value);
}

export async function keepAlias(
  tx: Db,
  { id, storeId }: Pick<Customer, "id" | "storeId">,
  kind: Identifier,
  value: string | null,
): Promise<void> {
  if (value === null) return;
  await tx.$executeRaw`
    INSERT INTO "Alias" ("storeId", digest, "customerId")
    SELECT s.id, ${digestAs(kind, sql`${value}::text`)}, ${id}::int FROM "Store" s WHERE s.id = ${storeId}::uuid
    ON CONFLICT ("storeId", digest) DO UPDATE SET "customerId" = excluded."customerId"`;
}

/** Leaves out those that another customer has taken since. */
export async function suppressAliases(tx: Db, customerId: number, at: Date): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "Suppression" AS x ("storeId", digest, at)
    SELECT s.id, a.digest, ${timestamp(at.getTime())}::timestamp FROM "Alias" a JOIN "Store" s ON s.id = a."storeId"
    WHERE a."customerId" = ${customerId} AND NOT EXISTS (
      SELECT FROM "Customer" c WHERE c."storeId" = s.id AND c.id <> a."customerId"
        AND a.digest IN (${digestAs("phone", raw("c.phone"))}, ${digestAs("code", raw("c.code"))}))
    ON CONFLICT ("storeId", digest) DO UPDATE SET at = excluded.at, journaled = false WHERE x.at < excluded.at`;
}

/** Whether the code of the customer `c` of the store `s` was that of someone who was erased. */
export const HAS_ERASED_CODE = sql`EXISTS (
  SELECT FROM "Suppression" x WHERE x."storeId" = s.id AND x.digest = ${digestAs("code", raw("c.code"))} OFFSET 0)`;
