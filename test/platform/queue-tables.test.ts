import { expect, onTestFinished, test } from "vitest";
import { openApp } from "../../src/platform/app.js";
import { readConfig } from "../../src/platform/config.js";
import { scratchFolder } from "../support/backups.js";

const DAY = 86_400_000;

test("a job whose worker is lost comes back after the clock was set back", async () => {
  const app = await openApp(readConfig({ REGULARS_DATA: scratchFolder() }));
  onTestFinished(app.close);
  const { pool } = app.database;
  const lookForStalled = async (now) =>
    (await pool.query("SELECT bullmq.move_stalled_jobs_to_wait('send', 1, $1, 5000)", [now])).rowCount;
  await lookForStalled(2 * DAY);
  await app.queues.add({ queue: "send", name: "send" }, { storeId: "any" });
  await pool.query("UPDATE bullmq.job SET state = 'active', lock_token = 'lost', locked_until_ms = $1", [DAY]);
  // BullMQ marks a job at one look, and takes it back at the next.
  const twoLooks = async () => [await lookForStalled(DAY + 10_000), await lookForStalled(DAY + 20_000)];

  expect(await twoLooks()).toEqual([0, 0]);
  await app.database.maintain();
  expect(await twoLooks()).toEqual([0, 1]);
  expect((await app.queues.waiting()).send).toBe(1);
});
