import type { Estimate } from "../../../model/statistics.js";
import { formatMoney } from "../../../platform/money.js";
import type { Results } from "../../../reports/results.js";
import { formatTable } from "../../table.js";

const SIMULATED = "This is a simulation. No text was sent, so any difference here is chance.\n\n";

function formatEffects({
  summary,
  texted,
  heldOut,
  cost,
  extraVisits,
  extraSpend,
  profit,
  currency,
  assumptions,
}: Results): string {
  if (!extraVisits) return summary;
  const money = (amount: number): string => formatMoney(amount, currency, "en");
  const row = (name: string, estimate: Estimate | null, write: (figure: number) => string): string[][] =>
    estimate ? [[name, write(estimate.value), `${write(estimate.low)} to ${write(estimate.high)}`]] : [];
  const rows = [
    ...row("Extra visits", extraVisits, (visits) => visits.toFixed(0)),
    ...row("Extra spend", extraSpend, money),
    ...row("Profit after costs", profit, money),
  ];
  const basis = profit
    ? ` Texts and offers cost ${money(cost)}; profit assumes a margin of ${assumptions.marginPercent}%.`
    : "";
  return `${summary}\n\n${formatTable(["", "Estimate", "95% interval"], rows)}\n\n${texted} customers texted, against ${heldOut} held out.${basis}`;
}

export function formatResults(results: Results): string {
  const coverage = results.dataThrough ? `Visits are complete up to ${results.dataThrough}.\n\n` : "";
  return (results.isSimulated ? SIMULATED : "") + coverage + formatEffects(results);
}
