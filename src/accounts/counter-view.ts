import { z } from "zod";
import { settingsSchema } from "../stores/settings.js";
import type { Store } from "../stores/store.js";
import { consentWording } from "../texts/compose.js";
import { queueKeyOf } from "./moved-queue.js";
import { pinKeyOf } from "./pins.js";

export const counterSchema = z.object({
  storeId: z.uuid(),
  name: z.string(),
  demo: z.boolean(),
  zone: z.string(),
  country: z.string(),
  language: settingsSchema.shape.language,
  card: settingsSchema.shape.card,
  consentWording: z.string(),
  pinKey: z.string().nullable().describe("What to seal a PIN with; null if this caller needs no approval"),
  queueKey: z.string().describe("What to seal unsent entries with, to carry them to a new address"),
  now: z.int().describe("The server's time, in milliseconds since 1970"),
});

export type CounterView = z.output<typeof counterSchema>;

/** A store as its counter sees it. */
export function viewCounter(store: Store, needsPin: boolean, now: number): CounterView {
  return {
    storeId: store.id,
    name: store.name,
    demo: store.row.sandbox,
    zone: store.zone,
    country: store.country,
    language: store.settings.language,
    card: store.settings.card,
    consentWording: consentWording(store),
    pinKey: needsPin ? pinKeyOf(store) : null,
    queueKey: queueKeyOf(store),
    now,
  };
}
