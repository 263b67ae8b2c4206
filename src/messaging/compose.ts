import type { Store } from "../stores/store.js";
import type { Addressee } from "./addressee.js";
import { unsubscribeToken } from "./unsubscribe-link.js";
import { WORDING, type Wording } from "./wording.js";

type Route = Pick<Addressee, "channel" | "address">;
type Reader = Route & { id: number };

const SAMPLE_LINK = "https://example.com/u/xxxxxxxxxxxxxxx";

export function wordingOf(store: Store): Wording {
  return WORDING[store.settings.language];
}

export function canOptOut(store: Store, { channel, address }: Route): boolean {
  return store.publicUrl !== undefined || channel.wayOut(store, address) !== "link";
}

function optOutLine(store: Store, { id, channel, address }: Reader): string | null {
  const way = channel.wayOut(store, address);
  if (way !== "link") return way === "reply" ? wordingOf(store).replyToStop : null;
  const link = store.publicUrl
    ? `${store.publicUrl}/u/${unsubscribeToken(store, { id, phone: address })}`
    : SAMPLE_LINK;
  return wordingOf(store).linkToStop(link);
}

/** Every text starts with the store's name, and every text to a customer ends with the way out. */
export function composeText(store: Store, sentences: (string | null)[], recipient: Reader | null): string {
  const { colon, space } = wordingOf(store);
  return store.name + colon + [...sentences, recipient && optOutLine(store, recipient)].filter(Boolean).join(space);
}
