import type { Customer } from "../generated/prisma/client.js";
import type { Db } from "../platform/database/sql.js";

/** For consent that lapses without an opt-out, and may be given again at the counter. */
export async function lapseConsent(
  tx: Db,
  { id, storeId }: Pick<Customer, "id" | "storeId">,
  source: string,
  now: number,
): Promise<void> {
  await tx.customer.update({ where: { id }, data: { consentAt: null } });
  await tx.consentEvent.create({ data: { storeId, customerId: id, action: "withdrawn", source, at: new Date(now) } });
}

/** An undone visit may have been a mistyped number, whose owner agreed to nothing. */
export async function lapseConsentOfVisit(tx: Db, customerId: number, visitKey: string, now: number): Promise<void> {
  const latest = await tx.consentEvent.findFirst({ where: { customerId }, orderBy: { id: "desc" } });
  if (latest?.visitKey === visitKey) await lapseConsent(tx, { id: customerId, storeId: latest.storeId }, "undo", now);
}
