import { randomInt } from "node:crypto";
import { formatDay } from "../model/day.js";
import type { App } from "../platform/app.js";
import { found, Refusal } from "../platform/errors.js";
import { formatInstant } from "../platform/local-time.js";
import type { Store } from "../stores/store.js";

// Nothing that reads as something else: no 0 and O, no 1, I and L.
const ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";

/** Stands in a preview, where a real code could be redeemed by mistake. */
export const SAMPLE_CODE = "XXXXXX";

export function newOfferCode(): string {
  return Array.from(SAMPLE_CODE, () => ALPHABET[randomInt(ALPHABET.length)]).join("");
}

export async function redeemOffer(
  app: App,
  store: Store,
  request: { id: string; code: string; tabletId: string | null },
): Promise<{ isNew: boolean; description: string }> {
  const now = app.clock.now();
  const code = { storeId: store.id, code: request.code.normalize("NFKC").replace(/[\s-]/g, "").toUpperCase() };
  const { count } = await app.db.offer.updateMany({
    where: { ...code, redeemedAt: null, lastDay: { gte: store.dayAt(now) } },
    data: { redeemedAt: new Date(now), redeemKey: request.id, tabletId: request.tabletId },
  });
  const offer = found(await app.db.offer.findUnique({ where: { storeId_code: code } }), "offer code");
  if (!offer.redeemedAt) throw new Refusal(`This code expired on ${formatDay(offer.lastDay)}.`, "conflict");
  if (offer.redeemKey !== request.id) {
    throw new Refusal(`This code was used at ${formatInstant(offer.redeemedAt.getTime(), store.zone)}.`, "conflict");
  }
  return { isNew: count === 1, description: offer.description };
}
