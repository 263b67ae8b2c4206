import { formatDay } from "../model/day.js";
import type { App } from "../platform/app.js";
import { Refusal } from "../platform/errors.js";
import { formatInstant } from "../platform/local-time.js";
import { newShortCode, readShortCode } from "../platform/tokens.js";
import type { Store } from "../stores/store.js";
import { mayBeSameTill } from "./caller-keys.js";

/** Stands in a preview, where a real code could be redeemed by mistake. */
export const SAMPLE_CODE = "XXXXXX";

export function newOfferCode(): string {
  return newShortCode(SAMPLE_CODE.length);
}

export async function redeemOffer(
  app: App,
  store: Store,
  request: { id: string; code: string; tabletId: string | null },
): Promise<{ isNew: boolean; description: string }> {
  const now = app.clock.now();
  const code = { storeId: store.id, code: readShortCode(request.code) };
  const { count } = await app.db.offer.updateMany({
    where: { ...code, redeemedAt: null, lastDay: { gte: store.dayAt(now) } },
    data: { redeemedAt: new Date(now), redeemKey: request.id, tabletId: request.tabletId },
  });
  const offer = await app.db.offer.findUnique({ where: { storeId_code: code } });
  if (!offer) throw new Refusal("There is no such offer code.", "not-found", "offer-unknown");
  if (!offer.redeemedAt)
    throw new Refusal(`This code expired on ${formatDay(offer.lastDay)}.`, "conflict", "offer-expired");
  if (offer.redeemKey !== request.id || !(await mayBeSameTill(app.db, request.tabletId, offer.tabletId))) {
    throw new Refusal(
      `This code was used at ${formatInstant(offer.redeemedAt.getTime(), store.zone)}.`,
      "conflict",
      "offer-used",
    );
  }
  return { isNew: count === 1, description: offer.description };
}
