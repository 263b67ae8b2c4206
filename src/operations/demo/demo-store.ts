import { randomBytes } from "node:crypto";
import { z } from "zod";
import { reviewStore } from "../../forecast/recompute.js";
import { startDay } from "../../forecast/refit.js";
import { type App, perApp } from "../../platform/app.js";
import { recordDigest } from "../../reports/digest/issue.js";
import { type CreatedStore, createStore } from "../../stores/create-store.js";
import { LANGUAGES, type Language } from "../../stores/settings.js";
import type { Entrant } from "../../stores/staff/sessions.js";
import { findLink } from "../../stores/staff/sign-in-links.js";
import { changeStore, getStore } from "../../stores/store.js";
import { addPastTexts } from "./past-texts.js";
import { addSimulatedYear, type HistoryOptions } from "./simulated-history.js";

export const demoSchema = z.strictObject({ language: z.enum(LANGUAGES).optional() });

interface DemoOptions extends z.output<typeof demoSchema> {
  customers?: number;
}

interface DemoShop extends Pick<HistoryOptions, "price"> {
  name: string;
  zone: string;
  country: string;
  reward: string;
}

const CUSTOMERS = 1000;

/** More than a real store's, so that the demo has enough held out to compare with. */
const HOLDOUT_PERCENT = 20;

const SHOPS: Record<Language, DemoShop> = {
  en: {
    name: "Demo Café",
    zone: "America/New_York",
    country: "US",
    reward: "a free coffee",
    price: (cents) => 25 * Math.round(cents / 25),
  },
  "zh-TW": {
    name: "示範咖啡館",
    zone: "Asia/Taipei",
    country: "TW",
    reward: "咖啡一杯",
    price: (cents) => 500 * Math.round(cents / 25),
  },
  ja: {
    name: "デモ喫茶",
    zone: "Asia/Tokyo",
    country: "JP",
    reward: "コーヒー1杯",
    price: (cents) => 10 * Math.round(cents / 10),
  },
};

/** A sandbox with a simulated year, ready to look at when this returns. It needs no workers. */
export async function createDemoStore(app: App, options: DemoOptions = {}): Promise<CreatedStore> {
  const { language = "en", customers = CUSTOMERS } = options;
  const { reward, price, ...details } = SHOPS[language];
  const now = app.clock.now();
  const created = await createStore(
    app,
    { ...details, settings: { language, trade: "cafe", card: { size: 10, reward }, holdoutPercent: HOLDOUT_PERCENT } },
    { salt: randomBytes(24).toString("base64url") },
  );
  const { id } = created;
  await addSimulatedYear(app.db, await getStore(app, id), now, { customers, price });
  await changeStore(app, id, { rebuildWanted: true });
  await startDay(app, id);
  await addPastTexts(app, id);
  while (await reviewStore(app, id));
  await recordDigest(app, await getStore(app, id));
  return created;
}

async function findOrMakeDemo(app: App, language?: Language): Promise<string> {
  const demo = await app.db.store.findFirst({ where: { sandbox: true }, select: { id: true } });
  return (demo ?? (await createDemoStore(app, { language }))).id;
}

/** A demo takes some seconds to make, and a second press meanwhile must not make another. */
const demoUnderWay = perApp((): { id?: Promise<string> } => ({}));

/** Leaves the link as good as it was. A set-up link makes the demo shop the first time that it is asked for. */
export async function enterDemo(app: App, token: string, language?: Language): Promise<Entrant> {
  const link = await findLink(app, token, ["setup", "demo"]);
  if (link.storeId) return { storeId: link.storeId, accountId: null };
  const underWay = demoUnderWay(app);
  underWay.id ??= findOrMakeDemo(app, language).finally(() => delete underWay.id);
  const storeId = await underWay.id;
  await app.db.link.updateMany({ where: { tokenHash: link.tokenHash }, data: { storeId } });
  return { storeId, accountId: null };
}
