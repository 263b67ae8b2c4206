// How often the report against the holdout is right, on simulated shops that look at it every week.
// Usage: npx tsx bench/lift.ts [SHOPS]
import { formatTable } from "../src/cli/table.js";
import { formatPercent } from "../src/platform/figures.js";
import { alwaysCovered, everTold, textedCustomers, weeklyLooks } from "../test/model/lift-trial.js";

const shops = Number(process.argv[2] ?? 200);
const SIZES = [250, 500, 1000, 2000, 5000];
const POOLS = { cafe: 40_000, restaurant: 60_000, salon: 25_000, retail: 150_000 };

const rows = Object.entries(POOLS).map(([trade, customers], index) => {
  const pool = textedCustomers(trade, customers, index);
  const atStart = pool.filter((customer) => customer.eligibleAtStart);
  const trial = (run) =>
    Array.from({ length: shops }, (_, shop) => run(SIZES[shop % SIZES.length], index * shops + shop));
  const share = (results, test) => formatPercent(results.filter(test).length / shops);
  const [more, uneven, none] = ["more", "uneven", "none"].map((effect) =>
    trial((size, seed) => weeklyLooks(pool, size, effect, seed)),
  );
  const large = (effect) => trial((_, seed) => weeklyLooks(atStart, 5000, effect, seed, 26));
  return [
    trade,
    share(more, (looks) => alwaysCovered(looks, "extraVisits")),
    share(more, (looks) => alwaysCovered(looks, "profit")),
    share(uneven, (looks) => alwaysCovered(looks, "extraVisits")),
    share(none, (looks) => everTold(looks, "more", "fewer", "pays")),
    share(large("earlier"), (looks) => everTold(looks, "more", "pays")),
    share(large("more"), (looks) => everTold(looks, "more")),
  ];
});

const header = ["Trade", "Covers visits", "Covers profit", "Covers uneven", "False alarm", "Fooled by earlier", "Told"];
console.log(formatTable(header, rows));
