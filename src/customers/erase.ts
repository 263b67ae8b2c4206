import { foldEmail } from "../files/values/text.js";
import type { Customer, Erasure } from "../generated/prisma/client.js";
import type { App } from "../platform/app.js";
import { type Db, raw, sql } from "../platform/database/sql.js";
import { recordEvents } from "../stores/events.js";
import { changeCustomers, getCustomer } from "./change-customers.js";
import { digestAs, keepIdentity, mainAddressesOf, markErased } from "./identities.js";

async function erase(tx: Db, customer: Customer, at: Date): Promise<void> {
  const { id, storeId, code, mergedIds } = customer;
  const isTheirNumber = sql`"storeId" = ${storeId}::uuid AND "customerId" IS NULL AND (r.address = ANY(${mainAddressesOf(customer)}::text[]) OR EXISTS (
    SELECT FROM "Identity" i JOIN "Store" s ON s.id = i."storeId"
    WHERE i."customerId" = ${id} AND NOT i."isReleased" AND i.digest = ${digestAs("phone", raw("r.address"))}))`;
  // A reply's row stays, emptied, or the next look at the provider's list would file it again.
  await tx.$executeRaw`UPDATE "Reply" r SET "customerId" = NULL, address = '', body = '', "decideBy" = NULL WHERE "customerId" = ${id} OR (${isTheirNumber})`;
  await tx.$executeRaw`DELETE FROM "Message" r WHERE ${isTheirNumber}`;
  if (customer.chat)
    await tx.chatAccount.updateMany({ where: { storeId, ownerAddress: customer.chat }, data: { ownerAddress: null } });
  await keepIdentity(tx, customer, "code", code && foldEmail(code), "former");
  await markErased(tx, customer, at);
  await tx.customer.delete({ where: { id } });
  await tx.erasure.createMany({
    data: [id, ...mergedIds].map((customerId) => ({ storeId, customerId, at })),
    skipDuplicates: true,
  });
  await recordEvents(tx, [{ storeId, type: "customer.erased", at: at.getTime(), data: { customerId: id } }]);
}

/** Deletes all that is held of a customer. Digests of their numbers and codes stay, so no import brings them back. */
export async function eraseCustomer(app: App, storeId: string, id: number): Promise<void> {
  await changeCustomers(app, storeId, async (tx, store, now) => {
    await erase(tx, await getCustomer(tx, store, id), new Date(now));
    return [];
  });
}

/** In a restore's transaction, erases again those whom the backup brought back. Returns how many they were. */
export async function repeatErasures(
  tx: Db,
  erasures: readonly Pick<Erasure, "storeId" | "customerId" | "at">[],
): Promise<number> {
  let erased = 0;
  for (const { storeId, customerId, at } of erasures) {
    if ((await tx.store.count({ where: { id: storeId } })) === 0) continue;
    await tx.erasure.createMany({ data: { storeId, customerId, at }, skipDuplicates: true });
    // A restore winds the ids back, so someone who joined after the erasure may have the same one.
    const customer = await tx.customer.findFirst({ where: { id: customerId, storeId, createdAt: { lte: at } } });
    if (!customer) continue;
    await erase(tx, customer, at);
    erased++;
  }
  return erased;
}
