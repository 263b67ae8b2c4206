import { z } from "zod";
import { sum } from "../model/statistics.js";
import type { Store } from "../stores/store.js";
import { cardSizesOf, termsIndexAt } from "../stores/terms.js";

// A card is worked out from two sums of its ledger and the sizes that the store has had. So it does not matter in which
// order stamps arrive, and a change of size rewrites nothing.

export const cardSchema = z.object({
  stamps: z.int().describe("All unspent stamps, those of full cards included"),
  size: z.int().describe("Stamps for the next reward: the size of the card in progress"),
  filled: z.int().describe("Stamps on the card in progress"),
  owed: z.int().describe("Stamps that were spent and then undone. The next stamps make these up first"),
  rewards: z.int().describe("Rewards that can be redeemed now"),
  rewardsRedeemed: z.int(),
});
export type Card = z.output<typeof cardSchema>;

export const balanceSchema = z.object({
  /** Under each of the store's terms in turn. */
  stampsEarned: z.array(z.number()),
  rewardsRedeemed: z.int(),
});
export type Balance = z.output<typeof balanceSchema>;

export const NO_STAMPS: Balance = { stampsEarned: [], rewardsRedeemed: 0 };

/**
 * A full card stays full, and a card in progress never gets longer. One that a smaller size has filled is one reward,
 * however many stamps it holds. Rewards are redeemed oldest first.
 */
export function cardOf(store: Store, { stampsEarned, rewardsRedeemed }: Balance): Card {
  const sizes = cardSizesOf(store);
  const present = store.settings.card.size;
  let [filled, size, stamps, rewards, unpaid] = [0, present, 0, 0, rewardsRedeemed];
  const complete = (cards: number, stampsEach: number): void => {
    const redeemed = Math.min(cards, unpaid);
    unpaid -= redeemed;
    rewards += cards - redeemed;
    stamps += (cards - redeemed) * stampsEach;
    filled -= cards * stampsEach;
  };
  for (let terms = 0; terms < Math.max(sizes.length, stampsEarned.length); terms++) {
    const offered = sizes[terms] ?? present;
    if (filled >= offered) complete(1, filled);
    size = filled > 0 ? Math.min(size, offered) : offered;
    filled += stampsEarned[terms] ?? 0;
    if (filled < size) continue;
    complete(1, size);
    size = offered;
    complete(Math.floor(filled / size), size);
  }
  const owed = unpaid > 0 ? size - filled + (unpaid - 1) * present : Math.max(0, -filled);
  if (owed > 0) return { stamps: 0, size: present, filled: 0, owed, rewards: 0, rewardsRedeemed };
  return { stamps: stamps + filled, size, filled, owed, rewards, rewardsRedeemed };
}

/** None while a reward is waiting. */
export function stampsToReward({ rewards, size, filled, owed }: Card): number {
  return rewards > 0 ? 0 : owed + size - filled;
}

export function addStamps(stampsEarned: readonly number[], terms: number, stamps: number): number[] {
  const length = Math.max(stampsEarned.length, terms + 1);
  return Array.from({ length }, (_, index) => (stampsEarned[index] ?? 0) + (index === terms ? stamps : 0));
}

/** Cards from before a change of size can come to less as one than they did apart. This many stamps make up for it. */
export function stampsToKeepWorth(store: Store, balances: readonly Balance[]): number {
  const { size } = store.settings.card;
  const unspent = (stampsEarned: number[]): Card => cardOf(store, { stampsEarned, rewardsRedeemed: 0 });
  const worth = ({ rewards, filled }: Card): number => rewards * size + filled;
  const apart = sum(balances.map(({ stampsEarned }) => worth(unspent(stampsEarned))));
  const joined = balances
    .flatMap(({ stampsEarned }) => [...stampsEarned.entries()])
    .reduce<number[]>((sums, [terms, stamps]) => addStamps(sums, terms, stamps), []);
  let added = 0;
  while (worth(unspent(addStamps(joined, termsIndexAt(store), added))) < apart) added++;
  return added;
}
