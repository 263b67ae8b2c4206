import { raw, type Sql, sql } from "../../platform/database/sql.js";

/** What a Suppression holds in place of a phone number, for the store `s`. */
export function digestOf(phone: Sql): Sql {
  return sql`sha256(convert_to(s.salt || ${phone}, 'UTF8'))`;
}

/** An erasure leaves this beside each digest. No rejoining lifts it, and no later opt-out moves its time. */
export function erasureMark(digest: Sql): Sql {
  return sql`sha256('erased'::bytea || ${digest})`;
}

const isSuppressed = (address: string): Sql => sql`EXISTS (
  SELECT FROM "Suppression" x WHERE x."storeId" = s.id AND x.digest = ${digestOf(raw(address))} OFFSET 0)`;

/** Whether the customer `c` of the store `s` has opted out, at their number and in the chat app. */
export const IS_SUPPRESSED = isSuppressed("c.phone");
export const IS_CHAT_SUPPRESSED = isSuppressed("c.chat");
