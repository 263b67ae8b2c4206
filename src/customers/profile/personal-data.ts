import { formatDay } from "../../model/day.js";
import type { App } from "../../platform/app.js";
import { formatInstant } from "../../platform/local-time.js";
import type { Store } from "../../stores/store.js";
import { customerProfile } from "./profile.js";
import { loadTimeline } from "./timeline.js";

/** All that a store holds of one customer, to hand to them. Unlike the profile's, its lists are whole. */
export async function exportCustomer(app: App, store: Store, id: number): Promise<object> {
  const { name, phone, code, chat, alsoKnownBy, card, consent, booking, left, forecast, texting } =
    await customerProfile(app, store, id);
  const { createdAt, consentEvents, offers, messages } = await app.db.customer.findUniqueOrThrow({
    where: { id },
    include: { consentEvents: { orderBy: { id: "desc" } }, offers: true, messages: { distinct: "address" } },
  });
  const local = (time: Date): string => formatInstant(time.getTime(), store.zone);
  return {
    store: store.name,
    exportedAt: formatInstant(app.clock.now(), store.zone),
    currency: store.settings.currency,
    customer: { name, phone, code, chat, joinedAt: local(createdAt), card, consent, booking, left },
    alsoKnownBy,
    numbersTexted: messages.flatMap((message) => message.address ?? []),
    consentLedger: consentEvents.map(({ action, at, source, phone, wording }) => ({
      action,
      at: local(at),
      source,
      phone,
      wording,
    })),
    offers: offers.map((offer) => ({
      code: offer.code,
      description: offer.description,
      lastDay: formatDay(offer.lastDay),
      redeemedAt: offer.redeemedAt && local(offer.redeemedAt),
    })),
    timeline: await loadTimeline(app.db, store, id),
    forecast,
    texting,
  };
}
