import { expect, test, vi } from "vitest";
import { csv, openShopWithFiles } from "../support/uploads.js";
import { phone, useWorld } from "../support/world.js";

const world = useWorld();

const FILE = csv("phone,date", [`${phone(0)},2026-04-01`, `${phone(0)},2026-04-02`]);

test("an undo hands each visit over once, though another process is noting repeats on it", async () => {
  const { pool } = world.app.database;
  const shop = await openShopWithFiles(world);
  const first = await shop.import(FILE);
  await shop.import(FILE, { stamps: true });
  await world.stepper.drain();

  const other = await pool.connect();
  await other.query(`BEGIN; UPDATE "Visit" SET "repeatedBy" = "repeatedBy" || '{"999999": null}'`);
  const undo = shop.undo(first.id);
  const waiting = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
  await vi.waitUntil(async () => (await pool.query(waiting)).rowCount, { timeout: 30_000 });
  await other.query("COMMIT");
  other.release();
  await undo;

  expect((await shop.customer(phone(0))).card.stamps).toBe(2);
  expect(await shop.owner.ok("GET", "/v1/imports")).toMatchObject([
    { imported: 2, duplicates: 0 },
    { status: "undone" },
  ]);
});
