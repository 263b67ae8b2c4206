import { hash } from "node:crypto";
import { endedRounds } from "../stores/holdout-rounds.js";
import type { Store } from "../stores/store.js";

const LOTS = 2 ** 32;

/** Each round draws afresh, so that what the texts did in earlier rounds is spread evenly over both groups. */
export function lotOf(store: Store, customerId: number, round: number): number {
  const key = `holdout ${store.row.salt} ${customerId}${round > 0 ? ` ${round}` : ""}`;
  return hash("sha256", key, "buffer").readUInt32BE();
}

/** The sender and every screen ask this. The answer stands until the share is changed. */
export function isHeldOut(store: Store, customerId: number): boolean {
  return lotOf(store, customerId, endedRounds(store).length) / LOTS < store.settings.holdoutPercent / 100;
}
