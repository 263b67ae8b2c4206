import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createDemoStore } from "../../src/operations/demo/demo-store.js";
import { regulars } from "../support/command.js";
import { ACCOUNT } from "../support/fake-twilio.js";
import { ADMIN_TOKEN, useWorld } from "../support/world.js";

const world = useWorld();

test("the demo shop has something on every page, names nobody, and can never send", async () => {
  const demo = await world.as(ADMIN_TOKEN).ok("POST", "/v1/stores/demo", { language: "ja" });
  const owner = world.as(demo.ownerToken);

  const today = await owner.ok("GET", "/v1/today");
  expect(today).toMatchObject({ isDemo: true, isLearning: false, currency: "JPY" });
  for (const list of [today.expected.customers, today.slipping.customers, today.texts.planned]) {
    expect(list).toHaveLength(10);
  }
  expect((await owner.ok("POST", "/v1/churn", {})).projection.length).toBeGreaterThan(6);
  expect(await owner.ok("GET", "/v1/results")).toMatchObject({ isSimulated: true, extraVisits: expect.any(Object) });
  expect(await owner.ok("GET", "/v1/messages?limit=50")).toHaveLength(50);
  expect((await owner.ok("GET", "/v1/digests"))[0]).toMatchObject({ isDemo: true, view: { language: "ja" } });
  const real = { OR: [{ name: { not: null } }, { phone: { startsWith: "+" } }] };
  expect(await world.app.db.customer.count({ where: real })).toBe(0);

  expect((await owner("PUT", "/v1/store/sender", ACCOUNT)).status).toBe(409);
  expect((await owner("PUT", "/v1/store/live", { live: true })).status).toBe(409);

  expect((await owner.ok("GET", "/v1/trade-off")).status).toBe("working");
  await world.stepper.drain();
  const { status, cutoffDays, rows } = await owner.ok("GET", "/v1/trade-off");
  expect([status, cutoffDays, rows.length]).toEqual(["ready", 28, 90]);
  expect(rows[89].reach).toBeGreaterThan(rows[0].reach);
  expect(world.twilio.calls).toBe(0);
});

test("real data is refused by a demo, and commands prefer the real store beside it", async () => {
  const demo = await createDemoStore(world.app, { customers: 20 });
  for (const path of ["/v1/accounts", "/v1/tablets", "/v1/imports", "/v1/imports/preview"]) {
    expect((await world.as(demo.ownerToken)("POST", path, { name: "Baker" })).body.code, path).toBe("not-in-demo");
  }
  const folder = mkdtempSync(join(tmpdir(), "regulars-demo-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "visits.csv");
  const importFile = () => regulars(["import", file], { REGULARS_URL: world.url, REGULARS_ADMIN_TOKEN: ADMIN_TOKEN });
  // Long enough to be still on its way when the refusal comes.
  writeFileSync(file, `customer,date\n${"A1,2026-04-01\n".repeat(500_000)}`);
  expect(await importFile()).toMatchObject({ code: 2, stderr: expect.stringContaining("This is the demo shop") });

  const shop = await world.openShop();
  writeFileSync(file, "customer,date\nA1,2026-04-01\n");
  expect((await importFile()).code).toBe(0);
  expect(await world.app.db.customer.count({ where: { storeId: shop.id } })).toBe(1);
});
