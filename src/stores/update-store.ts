import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { Prisma } from "../generated/prisma/client.js";
import { formatDay } from "../model/day.js";
import type { App } from "../platform/app.js";
import { Refusal } from "../platform/errors.js";
import { hashToken, newToken } from "../platform/tokens.js";
import { storeName } from "./create-store.js";
import { nextDigestAt } from "./digest-schedule.js";
import { changeRound } from "./holdout-rounds.js";
import { changedSettings, type Settings, settingsChangeSchema } from "./settings.js";
import { changeStore, lockStore, REFRESH_ALL } from "./store.js";

export const storeChangeSchema = z.strictObject({ name: storeName, settings: settingsChangeSchema }).partial();

const MODEL_SETTINGS: (keyof Settings)[] = ["model", "trade", "usualCycleDays"];

export async function updateStore(app: App, id: string, change: z.output<typeof storeChangeSchema>): Promise<void> {
  const now = app.clock.now();
  await app.db.$transaction(async (tx) => {
    const store = await lockStore(app, tx, id);
    const settings = changedSettings(store.settings, change.settings ?? {}, store.country);
    if (store.row.live && settings.monthlyBudget === null)
      throw new Refusal("A live store needs a monthly budget.", "invalid", "needs-budget");
    const differs = (key: keyof Settings): boolean => !isDeepStrictEqual(settings[key], store.settings[key]);

    const data: Prisma.StoreUpdateInput = { name: change.name, settings, ...REFRESH_ALL };
    if (differs("digest")) data.digestDueAt = new Date(nextDigestAt(settings.digest, store.zone, now));
    if (MODEL_SETTINGS.some(differs)) Object.assign(data, { fittedDay: null, dailyDueAt: new Date(now) });
    // A closure declared after the fact takes back the changes of state that it caused.
    if (closedEarlier(store.settings, settings, formatDay(store.dayAt(now)))) {
      Object.assign(data, { rebuildWanted: true, dailyDueAt: new Date(now) });
    }
    Object.assign(data, await changeRound(tx, store, settings.holdoutPercent, now));
    await changeStore(app, id, data, tx);
  });
}

function closedEarlier(before: Settings, after: Settings, today: string): boolean {
  const begun = ({ closures }: Settings): Settings["closures"] => closures.filter(({ from }) => from < today);
  return !isDeepStrictEqual(begun(before), begun(after));
}

/** The old token stops working. */
export async function renewOwnerToken(app: App, id: string): Promise<string> {
  const token = newToken("owner");
  await changeStore(app, id, { ownerTokenHash: hashToken(token) });
  return token;
}
