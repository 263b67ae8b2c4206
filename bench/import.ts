// npm run build && npx tsx bench/import.ts [visits]
// Times `regulars import` into a running server against raw inserts of the same visits into another embedded database,
// while a tablet posts visits.
import { execFile } from "node:child_process";
import { createWriteStream, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as pause } from "node:timers/promises";
import { promisify } from "node:util";
import { buildServer } from "../src/http/server.js";
import { MS_PER_DAY } from "../src/model/day.js";
import { createRandom } from "../src/model/random.js";
import type { App } from "../src/platform/app.js";
import { newToken } from "../src/platform/tokens.js";
import { createStore, newStoreSchema } from "../src/stores/create-store.js";
import { MAIN } from "../test/support/command.js";
import { type Cost, costOf } from "./cost.js";
import { withApp } from "./service/storage.js";

const VISITS = Number(process.argv[2] ?? 1_000_000);
const CUSTOMERS = Math.min(50_000, VISITS / 10);
const BATCH = 5000;
const START = Date.UTC(2022, 0, 1);
const SHOP = newStoreSchema.parse({ name: "Bench", zone: "UTC", country: "US" });

type Row = [customer: number, at: number, amount: number];

const phoneOf = (customer: number): string => `+1415${2_000_000 + customer}`;

/** Three years of sales in order of time, as a till exports them. */
function* batches(): Generator<Row[]> {
  const random = createRandom(1);
  const row = (index: number): Row => [
    Math.floor(random.uniform() * CUSTOMERS),
    START + Math.floor((index / VISITS) * 1095 * 86_400) * 1000,
    Math.floor(random.uniform() * 2000),
  ];
  for (let from = 0; from < VISITS; from += BATCH) {
    yield Array.from({ length: Math.min(BATCH, VISITS - from) }, (_, offset) => row(from + offset));
  }
}

function* csv(): Generator<string> {
  yield "Phone,Date,Total\n";
  const line = ([customer, at, amount]: Row): string =>
    `${phoneOf(customer)},${new Date(at).toISOString().slice(0, 19)},${amount / 100}\n`;
  for (const rows of batches()) yield rows.map(line).join("");
}

/** The floor: no parsing and no checks, and only the time inside the statements counts. */
async function insertRaw(app: App): Promise<Cost> {
  const { id } = await createStore(app, SHOP);
  const { pool } = app.database;
  const first = 1;
  let total = await costOf(() =>
    pool.query(
      `INSERT INTO "Customer" (id, "storeId", phone, "createdAt")
       SELECT $2::int + n, $1, '+1415' || 2000000 + n, 'epoch' FROM generate_series(0, $3::int - 1) n`,
      [id, first, CUSTOMERS],
    ),
  );
  for (const rows of batches()) {
    const columns = [0, 1, 2].map((column) => `{${rows.map((row) => row[column]).join()}}`);
    total = await costOf(
      () =>
        pool.query(
          `INSERT INTO "Visit" ("storeId", key, "customerId", at, day, amount, stamps)
         SELECT $1, at || ':' || customer, $2::int + customer, timestamp 'epoch' + at * interval '1 ms', at / ${MS_PER_DAY}, amount, 0
         FROM unnest($3::int[], $4::bigint[], $5::int[]) r(customer, at, amount)`,
          [id, first, ...columns],
        ),
      total,
    );
  }
  return total;
}

async function importWhileStamping(app: App, file: string, raw: Cost): Promise<void> {
  const { id, tabletToken } = await createStore(app, SHOP);
  const token = newToken("admin");
  const server = await buildServer(app, token);
  const url = await server.listen({ host: "127.0.0.1", port: 0 });
  const env = { REGULARS_URL: url, REGULARS_ADMIN_TOKEN: token };
  const headers = { authorization: `Bearer ${tabletToken}`, "content-type": "application/json" };
  let posted = 0;

  async function measure(label: string, ...args: string[]): Promise<void> {
    let [running, heap, memory] = [true, 0, 0];
    const waits: number[] = [];
    const stamp = async (): Promise<void> => {
      const body = JSON.stringify({ id: `t${++posted}`, phone: phoneOf(posted % CUSTOMERS) });
      const response = await fetch(`${url}/v1/visits`, { method: "POST", headers, body });
      if (response.status !== 201) throw new Error(await response.text());
      await response.text();
    };
    const tablet = async (): Promise<void> => {
      while (running) {
        waits.push((await costOf(stamp)).wall);
        heap = Math.max(heap, process.memoryUsage().heapUsed);
        memory = Math.max(memory, process.memoryUsage.rss());
        await pause(250);
      }
    };
    const stamping = tablet();
    const command = [MAIN, ...args, "--store", id, "--json"];
    const { wall, cpu } = await costOf(() => promisify(execFile)(process.execPath, command, { env }));
    running = false;
    await stamping;
    const megabytes = (bytes: number): string => `${Math.round(bytes / 2 ** 20)} MB`;
    console.log(
      `${label}: ${wall.toFixed(1)} s, ${(wall / raw.wall).toFixed(2)} × raw (CPU ${(cpu / raw.cpu).toFixed(2)} ×); ` +
        `slowest of ${waits.length} stamps ` +
        `${Math.max(...waits).toFixed(2)} s; peak heap ${megabytes(heap)}, process ${megabytes(memory)}`,
    );
  }

  await measure("import", "import", file);
  console.log(`  visits stored: ${await app.db.visit.count({ where: { importId: { not: null } } })}`);
  await measure("second run", "import", file);
  await measure("export visits", "export", "visits", "--out", `${file}.json`);
  await measure(
    "undo",
    "imports",
    "undo",
    String((await app.db.import.findFirstOrThrow({ orderBy: { id: "asc" } })).id),
  );
  await server.close();
}

const folder = mkdtempSync(join(tmpdir(), "regulars-bench-"));

try {
  const file = join(folder, "sales.csv");
  await pipeline(csv(), createWriteStream(file));
  const raw = await withApp({ REGULARS_DATA: join(folder, "raw") }, insertRaw);
  console.log(
    `raw inserts of ${VISITS} visits by ${CUSTOMERS} customers: ${raw.wall.toFixed(1)} s (CPU ${raw.cpu.toFixed(1)} s)`,
  );
  await withApp({ REGULARS_DATA: join(folder, "import") }, (app) => importWhileStamping(app, file, raw));
} finally {
  rmSync(folder, { recursive: true });
}
