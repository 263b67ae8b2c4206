import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { Prisma } from "../generated/prisma/client.js";
import { formatDay } from "../model/day.js";
import type { App } from "../platform/app.js";
import type { Db } from "../platform/database/sql.js";
import { Refusal } from "../platform/errors.js";
import { hashToken, newToken } from "../platform/tokens.js";
import { CAMPAIGNS } from "./campaign-settings.js";
import { storeName } from "./create-store.js";
import { nextDigestAt } from "./digest-schedule.js";
import { changeRound } from "./holdout-rounds.js";
import {
  changedSettings,
  defaultSettings,
  type Settings,
  type SettingsChange,
  settingsChangeSchema,
} from "./settings.js";
import { changeStore, lockStore, REFRESH_ALL, type Store } from "./store.js";
import { endedTerms } from "./terms.js";

export const storeChangeSchema = z.strictObject({ name: storeName, settings: settingsChangeSchema }).partial();

const MODEL_SETTINGS: (keyof Settings)[] = ["model", "trade", "usualCycleDays"];

/** An amount is only a number, so the currency is fixed by the first. Until then, a new one starts with its own prices. */
async function pricesAfter(tx: Db, store: Store, change: SettingsChange): Promise<SettingsChange> {
  const { currency, campaigns } = store.settings;
  if (change.currency === undefined || change.currency === currency) return {};
  const storeId = store.id;
  const recorded =
    (await tx.visit.count({ where: { storeId, amount: { not: null } }, take: 1 })) +
    (await tx.offer.count({ where: { storeId, cost: { gt: 0 } }, take: 1 }));
  if (recorded > 0) {
    throw new Refusal(
      `currency: amounts have been recorded in ${currency}, so it can no longer be changed.`,
      "conflict",
      "currency-fixed",
    );
  }
  const priced = CAMPAIGNS.find((name) => campaigns[name].offer?.cost && change.campaigns?.[name]?.offer === undefined);
  if (priced) {
    throw new Refusal(
      `currency: the offer of the ${priced} campaign has a cost in ${currency}. Remove it, or give its new cost too.`,
      "conflict",
      "currency-in-offer",
    );
  }
  const { segmentCost, typicalSpend } = defaultSettings(store.country, change.currency);
  return { segmentCost, typicalSpend };
}

export async function updateStore(app: App, id: string, change: z.output<typeof storeChangeSchema>): Promise<void> {
  const now = app.clock.now();
  await app.db.$transaction(async (tx) => {
    const store = await lockStore(app, tx, id);
    const asked = change.settings ?? {};
    const settings = changedSettings(
      store.settings,
      { ...(await pricesAfter(tx, store, asked)), ...asked },
      store.country,
    );
    if (store.row.live && store.sender && settings.monthlyBudget === null)
      throw new Refusal("A live store needs a monthly budget.", "invalid", "needs-budget");
    const differs = (key: keyof Settings): boolean => !isDeepStrictEqual(settings[key], store.settings[key]);

    const data: Prisma.StoreUpdateInput = { name: change.name, settings, ...REFRESH_ALL };
    // The price was in the old currency.
    if (differs("currency") && store.chat) data.chat = { update: { messageCost: 0 } };
    if (differs("digest")) data.digestDueAt = new Date(nextDigestAt(settings.digest, store.zone, now));
    if (MODEL_SETTINGS.some(differs)) Object.assign(data, { fittedDay: null, dailyDueAt: new Date(now) });
    // A closure declared after the fact takes back the changes of state that it caused.
    if (closedEarlier(store.settings, settings, formatDay(store.dayAt(now)))) {
      Object.assign(data, { rebuildWanted: true, dailyDueAt: new Date(now) });
    }
    Object.assign(data, await changeRound(tx, store, settings.holdoutPercent, now));
    const after = store.with({ name: change.name ?? store.name, settings });
    await changeStore(app, id, { ...data, ...(await endedTerms(tx, store, after, now)) }, tx);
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
