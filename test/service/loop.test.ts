import { expect, test } from "vitest";
import { FRIDAYS, phone, useWorld, wallClock } from "../support/world.js";

const world = useWorld();

test("a weekly regular gets exactly one text, just before their day", async () => {
  const shop = await world.openShop();
  await shop.goLive();
  for (const at of FRIDAYS) await shop.visit(phone(0), { at, smsConsent: true });
  for (const at of FRIDAYS) await shop.visit(phone(1), { at });
  await shop.visit(phone(2));

  await world.runTo("2026-05-08 17:30");

  const texts = world.twilio.sent.map(({ to, from, body, at, validity }) => ({
    to,
    from,
    body,
    at: wallClock(at),
    validity,
  }));
  const common = { to: phone(0), from: "+12025550100", validity: 7 * 3600 };
  expect(texts).toEqual([
    {
      ...common,
      at: "2026-05-02 10:00",
      body: "Corner Cafe: You're signed up for our texts, at most one every 14 days. Msg & data rates may apply. Reply STOP to opt out.",
    },
    {
      ...common,
      at: "2026-05-07 10:00",
      body: "Corner Cafe: Coming by soon? We look forward to seeing you. Reply STOP to opt out.",
    },
  ]);
});

test("without Twilio the same text lands in the preview outbox", async () => {
  const shop = await world.openShop();
  await shop.regulars([phone(0)]);
  await world.runTo("2026-05-08 17:30");
  expect(await shop.outbox()).toMatchObject([{ kind: "return", status: "preview", at: "2026-05-07T10:00:00-04:00" }]);
  expect((await shop.owner.ok("GET", "/v1/store")).segmentsThisMonth).toBe(0);
  expect(world.twilio.calls).toBe(0);
});
