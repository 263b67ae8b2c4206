import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { formatDay, parseDay, simulateShop } from "../../src/model/index.js";
import { ManualClock } from "../../src/platform/clock.js";
import { createStore } from "../../src/stores/create-store.js";
import { getStore } from "../../src/stores/store.js";
import { checkVisit } from "../../src/visits/posted-visit.js";
import { recordVisit } from "../../src/visits/record-visit.js";
import { Stepper } from "../../workers/stepper.js";
import { local, ZONE } from "../support/calendar.js";
import { say } from "./cluster.js";
import { numbersFrom, openQuietly } from "./shops.js";

/** As in real time, where a tick comes every five seconds and maintenance every minute. */
const TICKS_A_MAINTENANCE = 12;

function megabytesIn(folder) {
  const files = readdirSync(folder, { recursive: true }).map((name) => statSync(join(folder, name)).size);
  return Math.round(files.reduce((sum, size) => sum + size, 0) / 1e5) / 10;
}

/** A café's year on the embedded database, with a job for every visit, and then thousands of idle ticks. */
export async function year({ size, seed }) {
  const [days, customers, idleTicks] = size === "full" ? [365, 1000, 12_000] : [21, 100, 600];
  const folder = mkdtempSync(join(tmpdir(), "regulars-year-"));
  const start = parseDay("2026-01-01");
  const clock = new ManualClock(local("2026-01-01 05:00"));
  const app = await openQuietly({ env: { REGULARS_DATA: folder }, clock });
  const stepper = new Stepper(app, clock);
  const run = (job) => app.queues.add({ queue: "schedule", name: job }).then(() => stepper.drain());
  const measure = () => ({
    tables: megabytesIn(join(folder, "database", "base")),
    log: megabytesIn(join(folder, "database", "pg_wal")),
  });
  try {
    const { id } = await createStore(app, { name: "Corner Cafe", zone: ZONE, country: "US" });
    const shop = simulateShop({ trade: "cafe", customers, days, start, seed });
    const phones = numbersFrom(0, customers);
    const empty = measure();
    for (let day = start; day < start + days; day++) {
      await stepper.runTo(local(`${formatDay(day)} 18:00`));
      const store = await getStore(app, id);
      for (const phone of phones.filter((_, index) => shop.customers[index].days.includes(day))) {
        await recordVisit(
          app,
          checkVisit({ id: `${phone} ${day}`, phone, smsConsent: true }, store, null, clock.now()),
        );
      }
      await run("maintain");
      if ((day - start) % 30 === 29) say(`day ${day - start + 1}: ${measure().tables} MB of tables`);
    }
    const lived = measure();
    for (let tick = 1; tick <= idleTicks; tick++) await run(tick % TICKS_A_MAINTENANCE ? "tick" : "maintain");
    const idled = measure();
    await app.database.pool.query("VACUUM FULL");
    await run("maintain");
    const packed = measure();

    assert.ok(idled.tables - lived.tables < 1, "idle jobs grew the tables");
    assert.ok(idled.log <= 70, "the log grew");
    assert.ok(
      idled.tables - empty.tables < 2 + 2 * (packed.tables - empty.tables),
      "the tables are more than twice their data",
    );
    return { days, visits: await app.db.visit.count(), idleTicks, megabytes: { empty, lived, idled, packed } };
  } finally {
    await stepper.stop();
    await app.close();
    rmSync(folder, { recursive: true });
  }
}
