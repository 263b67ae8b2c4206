// Times the whole `forecast` process on simulated shops, and the service's work for one visit.
//   npm run build && npx tsx bench/forecast.ts [LOG.csv ...]
import { spawnSync } from "node:child_process";
import { closeSync, mkdtempSync, openSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { formatTable } from "../src/cli/table.js";
import {
  bestTextDay,
  createForecaster,
  type Day,
  fitStore,
  formatDay,
  type SimulatedShop,
  simulateShop,
  weekdayOf,
} from "../src/model/index.js";
import { MAIN } from "../test/support/command.js";

const SIZES = [1500, 25_000, 250_000];
const RUNS = 3;
const MOST_GROWTH = 12;
const MOST_MEGABYTES = 1024;
const REPORT_USAGE =
  'data:text/javascript,process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))';

interface Cost {
  seconds: number;
  cpuSeconds: number;
  megabytes: number;
}

function shopOf(trade: "cafe" | "retail", customers: number): SimulatedShop {
  return simulateShop({ trade, customers, days: 730, start: 20_000, seed: 1 });
}

function runOnce(file: string, folder: string): Cost {
  const output = openSync(join(folder, "forecast.json"), "w");
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ["--import", REPORT_USAGE, MAIN, "forecast", file, "--json"], {
    stdio: ["ignore", output, "pipe"],
    encoding: "utf8",
  });
  const seconds = (performance.now() - start) / 1000;
  closeSync(output);
  if (status !== 0) throw new Error(stderr);
  const usage: NodeJS.ResourceUsage = JSON.parse(stderr.trim().split("\n").at(-1) ?? "");
  return { seconds, cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6, megabytes: usage.maxRSS / 1024 };
}

function bestRun(file: string, folder: string): Cost {
  const runs = Array.from({ length: RUNS }, (): Cost => runOnce(file, folder));
  return runs.reduce((best: Cost, run: Cost): Cost => (run.seconds < best.seconds ? run : best));
}

function writeShop(customers: number, folder: string): string {
  const lines = shopOf("retail", customers).customers.flatMap(({ key, days }): string[] =>
    days.map((day: Day): string => `${key},${formatDay(day)}`),
  );
  const file = join(folder, `${customers} customers, ${lines.length} visits`);
  writeFileSync(file, `customer,date\n${lines.join("\n")}\n`);
  return file;
}

/** What the service works out after a visit, for each customer's latest one. */
function microsecondsAVisit(): number {
  const { customers, end } = shopOf("cafe", 20_000);
  const histories = customers.map(({ days }): Day[] => days);
  const forecaster = createForecaster(fitStore({ histories, asOf: end }));
  const repeaters = histories.filter((days: Day[]): boolean => days.length > 1);
  const isAllowed = (day: Day): boolean => weekdayOf(day) < 6;
  const rounds = Array.from({ length: RUNS }, (): number => {
    const start = process.cpuUsage();
    for (const days of repeaters) {
      const customer = forecaster.customer(days);
      const today = customer.lastVisit;
      customer.active(today + 1);
      customer.expectedVisits(today + 1, 90);
      customer.nextVisitByDay(today + 1, 28);
      customer.churn({ from: { day: today, state: "retained" }, through: today });
      if (customer.isEligible()) bestTextDay(customer, { today, isAllowed });
    }
    return process.cpuUsage(start).user / repeaters.length;
  });
  return Math.min(...rounds);
}

const folder = mkdtempSync(join(tmpdir(), "regulars-bench-"));
try {
  const files = [...SIZES.map((size: number): string => writeShop(size, folder)), ...process.argv.slice(2)];
  const costs = files.map((file: string): Cost => bestRun(file, folder));
  const rows = costs.map(({ seconds, cpuSeconds, megabytes }: Cost, index: number): string[] => [
    basename(files[index]),
    seconds.toFixed(2),
    cpuSeconds.toFixed(2),
    megabytes.toFixed(0),
  ]);
  console.log(formatTable(["Log", "Seconds", "CPU seconds", "Peak MB"], rows));
  const growth = costs[2].seconds / costs[1].seconds;
  console.log(`\nTen times the customers take ${growth.toFixed(1)} times as long.`);
  console.log(`A repeat customer's visit costs the service ${microsecondsAVisit().toFixed(0)} µs of the model's time.`);
  if (growth > MOST_GROWTH || costs[2].megabytes > MOST_MEGABYTES) process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true });
}
