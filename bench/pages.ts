// How long each of the owner's pages takes to get its data from a large store, against a small one.
// Usage: tsx bench/pages.ts [CUSTOMERS] [FOLDER]. With a folder, the stores are kept there for the next run.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { formatTable } from "../src/cli/table.js";
import { buildServer } from "../src/http/server.js";
import { createDemoStore } from "../src/operations/demo/demo-store.js";
import { type App, openApp } from "../src/platform/app.js";
import { ManualClock } from "../src/platform/clock.js";
import { refreshSummaries } from "../src/reports/refresh-summaries.js";
import { renewOwnerToken } from "../src/stores/update-store.js";
import { copyCustomers } from "./copy-customers.js";
import { quantile } from "./service/measure.js";

type Request = [method: "GET" | "POST", url: string, body?: object];

interface Shop {
  app: App;
  id: string;
  pages: Record<string, Request>;
  time(request: Request): Promise<number>;
}

const SMALL = 1000;
const ROUNDS = 9;
const [large = "100000", keptFolder] = process.argv.slice(2);
const folder = keptFolder ?? mkdtempSync(join(tmpdir(), "regulars-pages-"));

function pagesOf(customerId: number): Record<string, Request> {
  return {
    Today: ["GET", "/v1/today"],
    "Customers by recency": ["GET", "/v1/customers?sort=recency"],
    "Customers by frequency": ["GET", "/v1/customers?sort=frequency"],
    "Customers by spend": ["GET", "/v1/customers?sort=spend&order=asc"],
    "Customers by state": ["GET", "/v1/customers?sort=state"],
    "Customers, one state": ["GET", "/v1/customers?state=returned"],
    "Customers, a late page": ["GET", `/v1/customers?sort=spend&after=0_1000_${customerId}`],
    "Search, few matches": ["GET", "/v1/customers?q=0417"],
    "Search, all match": ["GET", "/v1/customers?q=m"],
    "Search, no match": ["GET", "/v1/customers?q=m99x"],
    "One customer": ["GET", `/v1/customers/${customerId}`],
    "Churn with a what-if": ["POST", "/v1/churn", { whatIf: { from: "dormant", to: "returned", chance: 0.3 } }],
    "Campaign preview": ["POST", "/v1/campaigns/return/preview", {}],
    Outbox: ["GET", "/v1/messages"],
    "Planned texts": ["GET", "/v1/messages/planned"],
    Results: ["GET", "/v1/results"],
    "Cutoff trade-off": ["GET", "/v1/trade-off"],
    "Stored digests": ["GET", "/v1/digests"],
    "Current digest": ["GET", "/v1/digests/current"],
  };
}

async function openShop(customers: number): Promise<Shop> {
  const storage = { mode: "embedded", folder: join(folder, String(customers)) } as const;
  const app = await openApp({ storage, logLevel: "warn" }, new ManualClock(Date.parse("2026-05-01T16:00Z")));
  const kept = await app.db.store.findFirst();
  const { id } = kept ?? (await createDemoStore(app, { customers: SMALL }));
  if (!kept) await copyCustomers(app.database.pool, Math.round(customers / SMALL));
  await app.database.maintain();
  const headers = { authorization: `Bearer ${await renewOwnerToken(app, id)}` };
  const server = await buildServer(app, undefined);
  const time = async ([method, url, body]: Request): Promise<number> => {
    const start = performance.now();
    const response = await server.inject({ method, url, headers, body });
    if (response.statusCode !== 200) throw new Error(`${url}: ${response.body}`);
    return performance.now() - start;
  };
  const typical = await app.db.forecast.findFirstOrThrow({ where: { visitDays: 20, state: "retained" } });

  return { app, id, time, pages: pagesOf(typical.customerId) };
}

const shops = [await openShop(SMALL), await openShop(Number(large))];
const rows: string[][] = [];
for (const name of Object.keys(shops[0].pages)) {
  const firsts: number[] = [];
  for (const { app, id, pages, time } of shops) {
    await app.db.summary.deleteMany();
    firsts.push(await time(pages[name]));
    await refreshSummaries(app, id);
  }
  // In turns, so that any drift in speed falls on both alike.
  const times: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, { pages, time }] of shops.entries()) times[index].push(await time(pages[name]));
  }
  const [small, big] = times.map((ofOne) => quantile(ofOne, 0.5));
  rows.push([name, ...[small, big, big / small, ...firsts].map((figure) => figure.toFixed(1))]);
  console.error(rows.at(-1)?.join("  "));
}
console.log(formatTable(["Page", `${SMALL}, ms`, `${large}, ms`, "Ratio", "First, small", "First, large"], rows));
console.log("\nFirst: the one request that finds no summary or search text yet, and waits for it.");

for (const { app } of shops) await app.close();
if (!keptFolder) rmSync(folder, { recursive: true });
