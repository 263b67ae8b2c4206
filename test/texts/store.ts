import { defaultSettings } from "../../src/stores/settings.js";
import { Store } from "../../src/stores/store.js";

/** A store that is in no database. */
export function storeIn(zone, country, { settings, sender = null, publicUrl } = {}) {
  const row = {
    id: "store",
    name: "Corner Cafe",
    zone,
    country,
    salt: "salt",
    shutDays: [],
    settings: { ...defaultSettings(country), ...settings },
  };
  return new Store(row, sender, publicUrl, 0);
}
