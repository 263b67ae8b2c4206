import { z } from "zod";
import type { Store } from "../stores/store.js";

export const cardSchema = z.object({
  stamps: z.int().describe("All unspent stamps, those of full cards included"),
  size: z.int().describe("Stamps for one reward"),
  rewards: z.int().describe("Rewards that can be redeemed now"),
  rewardsRedeemed: z.int(),
});

export type Card = z.output<typeof cardSchema>;

export interface Balance {
  stamps: number;
  rewardsRedeemed: number;
}

/** Undoing stamps that were already spent leaves a debt, which shows as an empty card until it is made up. */
export function cardOf(store: Store, balance: Balance): Card {
  const { size } = store.settings.card;
  const stamps = Math.max(0, balance.stamps);
  return { stamps, size, rewards: Math.floor(stamps / size), rewardsRedeemed: balance.rewardsRedeemed };
}
