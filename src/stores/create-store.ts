import { randomBytes } from "node:crypto";
import { z } from "zod";
import type { App } from "../platform/app.js";
import { Refusal } from "../platform/errors.js";
import { line } from "../platform/fields.js";
import { isZone, startOfVisitDay, visitDayAt } from "../platform/local-time.js";
import { isCountry } from "../platform/phone.js";
import { hashToken, newToken } from "../platform/tokens.js";
import { nextDigestAt } from "./digest-schedule.js";
import { changedSettings, defaultSettings, settingsChangeSchema } from "./settings.js";
import { addTablet } from "./tablets.js";

export const storeName = line(60);

export const newStoreSchema = z.strictObject({
  name: storeName,
  zone: line(60).describe("An IANA time zone, such as America/Toronto"),
  country: line(60).describe("A two-letter country code, such as CA"),
  settings: settingsChangeSchema.optional(),
});

export const createdStoreSchema = z.object({ id: z.uuid(), ownerToken: z.string(), tabletToken: z.string() });

export type NewStore = z.output<typeof newStoreSchema>;
export type CreatedStore = z.output<typeof createdStoreSchema>;

/**
 * Makes a store with one branch and one tablet. The tokens are shown this once.
 * A sandbox can never send, and takes its salt from the caller so that a run can be repeated.
 */
export async function createStore(app: App, input: NewStore, sandbox?: { salt: string }): Promise<CreatedStore> {
  const { name } = input;
  const country = input.country.toUpperCase();
  if (!isZone(input.zone)) throw new Refusal(`${input.zone} is not a time zone. Use a name such as America/Toronto.`);
  if (!isCountry(country)) throw new Refusal(`${input.country} is not a two-letter country code such as CA or TW.`);
  const zone = new Intl.DateTimeFormat("en", { timeZone: input.zone }).resolvedOptions().timeZone;
  const settings = changedSettings(defaultSettings(country, input.settings?.currency), input.settings ?? {}, country);
  const now = app.clock.now();
  const ownerToken = newToken("owner");
  return app.db.$transaction(async (tx) => {
    const { id, branches } = await tx.store.create({
      data: {
        name,
        zone,
        country,
        settings,
        salt: sandbox?.salt ?? randomBytes(24).toString("base64url"),
        sandbox: sandbox !== undefined,
        ownerTokenHash: hashToken(ownerToken),
        createdAt: new Date(now),
        dailyDueAt: new Date(startOfVisitDay(visitDayAt(now, zone) + 1, zone)),
        digestDueAt: new Date(nextDigestAt(settings.digest, zone, now)),
        branches: { create: { name } },
      },
      select: { id: true, branches: true },
    });
    // A set-up link makes the first store only, and may linger in a log.
    if (!sandbox) await tx.link.deleteMany({ where: { purpose: "setup" } });
    const tablet = await addTablet(tx, id, { name: "Counter", branchId: branches[0].id }, now);
    return { id, ownerToken, tabletToken: tablet.token };
  });
}
