import { randomInt } from "node:crypto";
import type { Db } from "../platform/database/sql.js";
import { recordEvents } from "../stores/events.js";
import type { Store } from "../stores/store.js";
import { findCustomer } from "./find-customers.js";

const LONGEST_NAME = 100;

/** Digits, for the counter's keypad. The letter keeps it apart from a till's own numbers. */
async function unusedCode(tx: Db, store: Store): Promise<string> {
  const code = `M${randomInt(100_000, 1_000_000)}`;
  return (await findCustomer(tx, { store, code, phone: null })) ? unusedCode(tx, store) : code;
}

/** Makes a member, with a code and no number, of someone who has come by a chat app. The store must be locked. */
export async function addChatMember(
  tx: Db,
  store: Store,
  chat: string,
  ownName: string | null,
  now: number,
): Promise<number> {
  const name = [...(ownName ?? "").replace(/[\p{Cc}\p{Cs}\s]+/gu, " ").trim()].slice(0, LONGEST_NAME).join("") || null;
  const { id } = await tx.customer.create({
    data: { storeId: store.id, chat, name, code: await unusedCode(tx, store), createdAt: new Date(now) },
  });
  await recordEvents(tx, [{ storeId: store.id, type: "customer.changed", at: now, data: { customerId: id } }]);
  return id;
}
