import { formatMoney } from "../platform/money.js";
import type { Digest } from "../reports/digest.js";
import { formatTable, printable } from "./output.js";

function formatChanges(changes: Digest["changes"]): string {
  const rows = changes.map(({ from, to, count }) => [`${from ?? "first visit"} → ${to}`, count]);
  return rows.length > 0 ? formatTable(["Change", "Customers"], rows) : "Nobody changed state.";
}

export function formatDigest({ store, from, to, currency, atRisk, states, changes }: Digest): string {
  const value = (stake: number): string =>
    currency ? formatMoney(stake, currency, "en") : `${stake.toFixed(1)} visits`;
  const risks = atRisk.map((customer) => [
    customer.label,
    `${customer.daysAway} days`,
    `${Math.round(customer.cycleDays)} days`,
    value(customer.valueAtStake),
  ]);
  return [
    `${printable(store)}, ${from} to ${to}`,
    risks.length > 0
      ? formatTable(["Slipping away", "Away", "Usually every", "At stake in 90 days"], risks)
      : "No regular is slipping away.",
    formatChanges(changes),
    `Now: ${
      Object.entries(states)
        .map(([state, count]) => `${count} ${state}`)
        .join(", ") || "no customers yet"
    }.`,
  ].join("\n\n");
}
