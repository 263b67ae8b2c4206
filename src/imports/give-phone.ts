import { toE164 } from "../customers/phone.js";
import { markCustomersStale, wakeRecompute } from "../forecast/stale.js";
import type { App } from "../platform/app.js";
import { type Db, retryingRaces } from "../platform/database/sql.js";
import { found, Refusal } from "../platform/errors.js";
import type { Store } from "../stores/store.js";

/** Gives a number to a customer known only by a member code, so that their visits at the counter join their history. */
export async function givePhone(app: App, store: Store, code: string, typed: string): Promise<number> {
  const storeId = store.id;
  const phone = toE164(typed, store.country);
  const give = async (tx: Db): Promise<number> => {
    const { id } = found(await tx.customer.findFirst({ where: { storeId, code } }), "member");
    const holder = await tx.customer.findUnique({ where: { storeId_phone: { storeId, phone } } });
    if (holder?.id === id) return id;
    if (holder) throw new Refusal("That number belongs to another customer.", "conflict");
    const { count } = await tx.customer.updateMany({ where: { id, phone: null }, data: { phone } });
    if (count === 0) throw new Refusal("This member already has a number.", "conflict");
    await markCustomersStale(tx, [id]);
    return id;
  };
  const id = await retryingRaces(() => app.db.$transaction(give));
  wakeRecompute(app, [id]);
  return id;
}
