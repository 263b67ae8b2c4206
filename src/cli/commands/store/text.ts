import type { StoreSummary, StoreView } from "../../../reports/store-overview.js";
import { printable } from "../../output.js";
import { formatTable } from "../../table.js";

function describeMode({ live, pausedReason }: StoreSummary): string {
  if (pausedReason !== null) return `paused: ${pausedReason}`;
  return live ? "live" : "previews only";
}

export function formatMode(store: StoreView): string {
  return printable(`${store.name}: ${describeMode(store)}`);
}

export function formatStore(store: StoreView): string {
  const rows = Object.entries({ ...store.settings, ...store.settings.campaigns })
    .filter(([name]) => name !== "campaigns")
    .map(([name, value]) => [name in store.settings ? name : `campaigns.${name}`, JSON.stringify(value)]);
  return `${formatMode(store)}\n${store.id}, ${store.zone}, ${store.country}\n\n${formatTable(["Setting", "Value"], rows)}`;
}

export function formatStores(stores: StoreSummary[]): string {
  return formatTable(
    ["Id", "Name", "Zone", "Texts"],
    stores.map((one) => [one.id, one.name, one.zone, describeMode(one)]),
  );
}
