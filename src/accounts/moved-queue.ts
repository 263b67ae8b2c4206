import { Refusal } from "../platform/errors.js";
import { keyedHash } from "../platform/tokens.js";
import type { Store } from "../stores/store.js";
import { publicKeyOf, unseal } from "./seal.js";

/** Not the key of PINs, or a tablet could have those opened too. */
const secretKeyOf = (store: Store): Uint8Array => Buffer.from(keyedHash(store.row.salt, "queue seal"), "base64url");

/** What a tablet seals its queue with, before it goes to an address that anybody at the counter may have typed. */
export function queueKeyOf(store: Store): string {
  return publicKeyOf(secretKeyOf(store));
}

export function openMovedQueue(store: Store, sealedQueue: string): string {
  const queue = unseal(sealedQueue, secretKeyOf(store));
  if (queue === null) throw new Refusal("These entries are another store's, or were cut short.", "forbidden");
  return queue;
}
