import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { FRIDAYS, phone, useWorld, wallClock } from "../support/world.js";

const world = useWorld();

/** Regulars whose confirmations were only previews. Their first promotion falls due on Thursday the 7th. */
async function shopAfterPreviews(count, { monthlyBudget, ...settings } = {}) {
  const shop = await world.openShop({ settings: { campaigns: { overdue: { on: false } }, ...settings } });
  const visits = FRIDAYS.flatMap((at) =>
    Array.from({ length: count }, (_, n) => ({ id: randomUUID(), phone: phone(n), at, smsConsent: true })),
  );
  await shop.tablet.ok("POST", "/v1/visits/batch", { visits });
  await world.jumpTo("2026-05-02 10:00");
  expect((await shop.outbox()).map(({ kind, status }) => `${kind} ${status}`)).toEqual(
    Array(count).fill("confirmation preview"),
  );
  await shop.goLive({ monthlyBudget, segmentsPerMinute: 6000 });
  return shop;
}

const sent = () =>
  world.twilio.sent.map(
    ({ at, body }) => `${wallClock(at)} ${body.includes("signed up") ? "confirmation" : "promotion"}`,
  );

async function passDays(...days) {
  for (const day of days) await world.jumpTo(`2026-05-${day} 10:00`);
}

test("going live sends nothing; the confirmation goes when the first promotion is due, and that follows a day later", async () => {
  const shop = await shopAfterPreviews(1);
  await passDays("04", "07", "08");
  expect(sent()).toEqual(["2026-05-07 10:00 confirmation", "2026-05-08 10:00 promotion"]);
  expect((await shop.outbox()).filter(({ status }) => status === "dropped")).toMatchObject([
    { reasonCode: "confirming" },
  ]);
  for (const at of ["2026-05-08", "2026-05-15"]) {
    await world.jumpTo(`${at} 18:00`);
    await shop.visit(phone(0));
  }
  await passDays("22");
  expect(sent().slice(2)).toEqual(["2026-05-22 10:00 promotion"]);
});

test("a stranger who answers the confirmation never gets a promotion", async () => {
  await shopAfterPreviews(1);
  await passDays("07");
  world.twilio.reply(phone(0), "wrong number");
  await passDays("08", "09");
  expect(sent()).toEqual(["2026-05-07 10:00 confirmation"]);
});

test("a confirmation that did not arrive is followed by no promotion", async () => {
  await shopAfterPreviews(1);
  world.twilio.onCreate = (message) => void Object.assign(message, { status: "undelivered", errorCode: 30007 });
  await passDays("07", "08", "09");
  expect(sent()).toEqual(["2026-05-07 10:00 confirmation"]);
});

test("confirmations keep to the budget, and nobody whom it left out gets a promotion", async () => {
  const shop = await shopAfterPreviews(3, { monthlyBudget: 2 });
  await passDays("07", "08");
  expect(sent()).toEqual(Array(2).fill("2026-05-07 10:00 confirmation"));
  expect((await shop.owner.ok("GET", "/v1/store")).segmentsThisMonth).toBe(2);
});

test("the held out are confirmed too, and their texts are recorded on the same day as the others'", async () => {
  const shop = await shopAfterPreviews(20, { holdoutPercent: 50 });
  await passDays("07", "08");
  expect(sent().slice(0, 20)).toEqual(Array(20).fill("2026-05-07 10:00 confirmation"));
  const promotions = (await shop.outbox()).filter(({ kind, status }) => kind === "return" && status !== "dropped");
  expect(promotions.map(({ at }) => at.slice(0, 10))).toEqual(Array(20).fill("2026-05-08"));
  expect(promotions.filter(({ status }) => status === "held_out")).toHaveLength(40 - sent().length);
});

test("a number whose confirmation was still waiting at a merge is confirmed if texts move to it later", async () => {
  const shop = await world.openShop({ settings: { campaigns: { overdue: { on: false } } } });
  await shop.goLive();
  await shop.regulars([phone(0)]);
  const { customerId: otherId } = await shop.visit(phone(1), { smsConsent: true });
  await world.runTo("2026-05-01 20:00");
  const { id } = await shop.customer(phone(0));
  await shop.owner.ok("POST", `/v1/customers/${id}/merge`, { otherId });
  await shop.owner.ok("PATCH", `/v1/customers/${id}`, { phone: phone(1) });
  await passDays("02", "07");
  expect(sent()).toEqual([expect.stringContaining("confirmation")]);
  expect(world.twilio.sent[0].to).toBe(phone(1));
});
