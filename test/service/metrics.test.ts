import { expect, test } from "vitest";
import { ADMIN_TOKEN, local, phone, useWorld } from "../support/world.js";

const world = useWorld();

async function expectMetrics(...lines) {
  expect((await world.as(ADMIN_TOKEN).ok("GET", "/metrics")).split("\n")).toEqual(expect.arrayContaining(lines));
}

test("a text counts as late after 15 minutes, unless its store is paused, and as recent for a day", async () => {
  const shop = await world.openShop();
  await shop.goLive();
  await shop.regulars([phone(0)]);
  world.clock.set(local("2026-05-07 10:15"));
  await expectMetrics('regulars_up{part="database"} 1', "regulars_stale_customers 0", "regulars_late_texts 0");
  world.clock.set(local("2026-05-07 10:16"));
  await expectMetrics("regulars_late_texts 1", "regulars_paused_stores 0");

  await shop.owner.ok("PUT", "/v1/store/paused", { paused: true });
  await expectMetrics("regulars_late_texts 0", "regulars_paused_stores 1");

  await shop.owner.ok("PUT", "/v1/store/paused", { paused: false });
  await world.jumpTo("2026-05-07 10:16");
  await expectMetrics("regulars_late_texts 0", 'regulars_recent_texts{status="accepted"} 1');
  world.clock.set(local("2026-05-08 10:16"));
  expect(await world.as(ADMIN_TOKEN).ok("GET", "/metrics")).not.toContain("regulars_recent_texts{");
});
