import { expect, test } from "vitest";
import { expectAccessible, useBrowser } from "../support/browser.js";
import { press, see, signInAt, throughDialog } from "../support/dashboard.js";
import { phone, useWorld } from "../support/world.js";

const world = useWorld();
const openPage = useBrowser(world);

test("Today leads to the doubtful replies, and the owner decides each", async () => {
  const shop = await world.openShop();
  await shop.goLive();
  await shop.regulars([phone(0), phone(1)]);
  world.twilio.reply(phone(0), "I need to cancel");
  world.twilio.reply(phone(1), "Too many texts");
  world.twilio.reply(phone(1), "See you on Friday");
  await world.jumpTo("2026-05-01 18:35");

  const page = await signInAt(await openPage(), shop, `/customers/${(await shop.customer(phone(0))).id}`);
  await see(page, "A reply of theirs may be a request to stop.");
  await page.goto("/");
  await see(page, "2 replies may be requests to stop the texts.");
  await expectAccessible(page);
  await page.getByRole("link", { name: "Read the replies" }).click();
  await see(page, "Are they asking you to stop?");
  await expectAccessible(page);

  await press(page.getByRole("listitem").filter({ hasText: "I need to cancel" }), "Keep texting them");
  await see(page, "Not an opt-out");
  await throughDialog(page, "Stop their texts", {}, "Stop their texts");
  await see(page, "Opted out");
  expect([(await shop.customer(phone(0))).consent, (await shop.customer(phone(1))).consent]).toEqual([
    "given",
    "withdrawn",
  ]);
});
