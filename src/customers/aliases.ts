import { z } from "zod";

// A till's files go on naming a customer by a number or a code that they have dropped.

import type { Customer } from "../generated/prisma/client.js";
import { type Db, epochMs, raw, type Sql, selectRows, sql, timestamp } from "../platform/database/sql.js";
import { digestOf, erasureMark } from "./consent/suppression.js";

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

/** Opts out and marks the customer's number and aliases, but for those that another customer has taken since. */
export async function markErased(tx: Db, { id, storeId, phone }: Customer, at: Date): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "Suppression" AS x ("storeId", digest, at)
    SELECT s.id, unnest(ARRAY[own.digest, ${erasureMark(raw("own.digest"))}]), ${timestamp(at.getTime())}::timestamp
    FROM "Store" s, LATERAL (
      SELECT ${digestAs("phone", sql`${phone}::text`)} AS digest
      UNION SELECT a.digest FROM "Alias" a WHERE a."customerId" = ${id} AND NOT EXISTS (
        SELECT FROM "Customer" c WHERE c."storeId" = s.id AND c.id <> a."customerId"
          AND a.digest IN (${digestAs("phone", raw("c.phone"))}, ${digestAs("code", raw("c.code"))}))
    ) own WHERE s.id = ${storeId}::uuid AND own.digest IS NOT NULL
    ON CONFLICT ("storeId", digest) DO UPDATE SET at = excluded.at, journaled = false WHERE x.at < excluded.at`;
}

/** Those of the numbers or codes whose holder was erased, and when. */
export function findErased(
  db: Db,
  storeId: string,
  kind: Identifier,
  values: string[],
): Promise<{ value: string; at: number }[]> {
  return selectRows(
    db,
    z.object({ value: z.string(), at: z.number() }),
    sql`SELECT value, ${epochMs("x.at")} AS at FROM "Store" s, unnest(${values}::text[]) value, LATERAL (
          SELECT at FROM "Suppression" WHERE "storeId" = s.id AND digest = ${erasureMark(digestAs(kind, raw("value")))} LIMIT 1) x
        WHERE s.id = ${storeId}::uuid AND EXISTS (SELECT FROM "Erasure" WHERE "storeId" = ${storeId}::uuid)`,
  );
}

/** Whether the code of the customer `c` of the store `s` was that of someone who was erased. */
export const HAS_ERASED_CODE = sql`EXISTS (
  SELECT FROM "Suppression" x WHERE x."storeId" = s.id AND x.digest = ${digestAs("code", raw("c.code"))} OFFSET 0)`;
