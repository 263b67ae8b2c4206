import { expect, test } from "vitest";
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
