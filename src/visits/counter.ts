import { z } from "zod";
import type { App } from "../platform/app.js";
import { Refusal } from "../platform/errors.js";
import { keyedHash } from "../platform/tokens.js";
import { settingsSchema } from "../stores/settings.js";
import { pinKeyOf } from "../stores/staff/pins.js";
import { publicKeyOf, unseal } from "../stores/staff/seal.js";
import type { Store } from "../stores/store.js";
import { consentWording } from "../stores/terms.js";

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

export const counterSchema = z.object({
  storeId: z.uuid(),
  name: z.string(),
  demo: z.boolean(),
  zone: z.string(),
  country: z.string(),
  language: settingsSchema.shape.language,
  card: settingsSchema.shape.card,
  consentWording: z.string(),
  capDays: z.int().describe("To send back with the wording, as `consentTerms`"),
  takesMemberCodes: z.boolean().describe("Whether customers may have come by a chat app, with a code and no number"),
  pinKey: z.string().nullable().describe("What to seal a PIN with; null if this caller needs no approval"),
  queueKey: z.string().describe("What to seal unsent entries with, to carry them to a new address"),
  now: z.int().describe("The server's time, in milliseconds since 1970"),
});

export type CounterView = z.output<typeof counterSchema>;

/** Members keep their cards after the shop has left the chat app. */
async function takesMemberCodes(app: App, { id: storeId, chat }: Store): Promise<boolean> {
  if (chat) return true;
  const where = { storeId, chat: { not: null } };
  return (await app.db.customer.findFirst({ where, orderBy: { chat: "asc" }, select: { id: true } })) !== null;
}

/** A store as its counter sees it. */
export async function viewCounter(app: App, store: Store, needsPin: boolean): Promise<CounterView> {
  return {
    storeId: store.id,
    name: store.name,
    demo: store.row.sandbox,
    zone: store.zone,
    country: store.country,
    language: store.settings.language,
    card: store.settings.card,
    consentWording: consentWording(store),
    capDays: store.settings.capDays,
    takesMemberCodes: await takesMemberCodes(app, store),
    pinKey: needsPin ? pinKeyOf(store) : null,
    queueKey: queueKeyOf(store),
    now: app.clock.now(),
  };
}
