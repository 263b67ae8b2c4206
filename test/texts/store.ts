import { parseDay } from "../../src/model/day.js";
import { defaultSettings } from "../../src/stores/settings.js";
import { Store } from "../../src/stores/store.js";

/** A store that is in no database. Whatever else is given goes in its row. */
export function storeIn(zone, country, { settings, sender = null, publicUrl, loadedAt = 0, ...fields } = {}) {
  const row = {
    id: "store",
    name: "Corner Cafe",
    zone,
    country,
    salt: "salt",
    live: false,
    model: null,
    meanSpend: null,
    historyThrough: null,
    shutDays: [],
    missingDays: [],
    openDays: [],
    awaitedFiles: null,
    holdoutRounds: [],
    pastTerms: [],
    settings: { ...defaultSettings(country), ...settings },
    ...fields,
  };
  return new Store(row, sender, publicUrl, loadedAt);
}

/** A customer who came on these dates and agreed to texts, and of whom nothing has been worked out yet. */
export function factsOf(dates, fields = {}) {
  return {
    id: 1,
    storeId: "store",
    storeRevision: 0,
    phone: "+12025550101",
    name: null,
    stampsEarned: [],
    rewardsRedeemed: 0,
    agreedCapDays: null,
    consent: "given",
    isOnHold: false,
    chat: null,
    failedTexts: 0,
    bookedDay: null,
    leftDay: null,
    days: dates.map(parseDay),
    spend: 0,
    pricedDays: 0,
    hasPosted: true,
    staleVersion: null,
    changedSince: null,
    forecastRevision: null,
    computedOn: null,
    settled: null,
    plannedCampaign: null,
    texts: null,
    ...fields,
  };
}
