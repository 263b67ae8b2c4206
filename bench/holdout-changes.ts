// Whether the report against the holdout stays right in simulated salons that change the share held out.
// Usage: npx tsx bench/holdout-changes.ts [SHOPS]
import { formatTable } from "../src/cli/table.js";
import { sum } from "../src/model/statistics.js";
import { formatPercent } from "../src/platform/figures.js";
import { looksThroughChanges, SHARE_CHANGES, TRUE_LIFT } from "../test/model/lift-rounds-trial.js";
import { alwaysCovered, textedCustomers } from "../test/model/lift-trial.js";

const shops = Number(process.argv[2] ?? 200);
const CUSTOMERS = 1000;
const WEEKS_BETWEEN_LOOKS = 4;

const pool = textedCustomers("salon", 10_000, 1);
const rows = Object.entries(SHARE_CHANGES).map(([name, shares]) => {
  const trials = Array.from({ length: shops }, (_, seed) =>
    looksThroughChanges(pool, CUSTOMERS, shares, seed, WEEKS_BETWEEN_LOOKS),
  );
  const lifts: number[] = trials.map((looks) => looks[looks.length - 1].report.lift?.value ?? Number.NaN);
  const mean = sum(lifts) / shops;
  const error = Math.sqrt(sum(lifts.map((lift) => (lift - mean) ** 2))) / shops;
  const covered = trials.filter((looks) => alwaysCovered(looks, "extraVisits")).length / shops;
  return [name, ...[mean, error, covered].map((share) => formatPercent(share))];
});

console.log(
  formatTable(["Shares", `Mean lift (truly ${formatPercent(TRUE_LIFT)})`, "Standard error", "Covers visits"], rows),
);
