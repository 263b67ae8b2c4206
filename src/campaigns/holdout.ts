import { hash } from "node:crypto";
import type { Store } from "../stores/store.js";

/** The same customers stay held out for good; a larger share only adds to them. */
export function isHeldOut(store: Store, customerId: number): boolean {
  const draw = hash("sha256", `holdout ${store.row.salt} ${customerId}`, "buffer").readUInt32BE() / 2 ** 32;
  return draw < store.settings.holdoutPercent / 100;
}
