import type { Day } from "../model/day.js";
import type { App } from "../platform/app.js";
import { type Db, retryingRaces } from "../platform/database/sql.js";
import { markCustomersStale, wakeRecompute } from "../stores/stale-customers.js";
import type { Store } from "../stores/store.js";
import { type Balance, type Card, cardOf } from "./card.js";

export interface CardResult {
  /** False for a repeat of a request that was already carried out. */
  isNew: boolean;
  card: Card;
}

/** What to add to the balance, and the earliest day whose visits changed with it. */
type CardChange = Partial<Balance> & { sinceDay?: Day };

/**
 * Changes one card while holding it, so that two tablets take turns. `decide` records the change and returns it,
 * or returns null for a repeat.
 */
export async function changeCard(
  app: App,
  store: Store,
  findCustomer: (tx: Db) => Promise<number>,
  decide: (tx: Db, customerId: number, card: Card) => Promise<CardChange | null>,
): Promise<CardResult> {
  const change = async (tx: Db): Promise<CardResult & { id: number }> => {
    const id = await findCustomer(tx);
    const [balance] = await tx.$queryRaw<Balance[]>`
      SELECT stamps, "rewardsRedeemed" FROM "Customer" WHERE id = ${id} FOR NO KEY UPDATE`;
    const decided = await decide(tx, id, cardOf(store, balance));
    if (!decided) return { id, isNew: false, card: cardOf(store, balance) };
    const { stamps = 0, rewardsRedeemed = 0, sinceDay } = decided;
    const changed = await tx.customer.update({
      where: { id },
      data: { stamps: { increment: stamps }, rewardsRedeemed: { increment: rewardsRedeemed } },
    });
    await markCustomersStale(tx, [id], sinceDay);
    return { id, isNew: true, card: cardOf(store, changed) };
  };
  const { id, ...result } = await retryingRaces(() => app.db.$transaction(change));
  wakeRecompute(app, [id]);
  return result;
}
