import { expect, test } from "vitest";
import { expectAccessible, useBrowser } from "../support/browser.js";
import { fill, press, see, signInAt, throughDialog } from "../support/dashboard.js";
import { ACCOUNT } from "../support/fake-twilio.js";
import { phone, useWorld } from "../support/world.js";

const world = useWorld();
const openPage = useBrowser(world);

test("an edit is previewed as it is typed, stored on saving, and reaches the outbox as a preview", async () => {
  const shop = await world.openShop({ settings: { card: { size: 12, reward: "a free coffee" } } });
  await shop.regulars([phone(0), phone(1)]);
  const page = await signInAt(await openPage(), shop, "/campaigns");
  await page.getByRole("link", { name: "Edit “Right on time”" }).click();
  const preview = page.getByRole("region", { name: "Preview" });
  await see(preview, "billed as 1 segment");

  await fill(page, { Message: "Fresh beans ☕ <b>today</b>, and soon {{prize}}" });
  await see(preview, "Check what is between the double braces");
  await fill(page, { Message: "Fresh beans ☕ <b>today</b>, and soon " });
  await press(page, "+ Reward");
  const body = "Corner Cafe: Fresh beans ☕ <b>today</b>, and soon a free coffee Reply STOP to opt out.";
  await see(preview, body);
  await see(preview, "billed as 2 segments");
  await see(preview, "cost more: ☕");
  await see(page, "4 segments");
  await expectAccessible(page);
  expect((await shop.owner.ok("GET", "/v1/store")).settings.campaigns.return.template).toBeNull();

  await press(page, "Save");
  await see(page, "Saved");
  await world.runTo("2026-05-08 18:00");
  await page.goto("/campaigns/outbox");
  await see(page, body);
  expect(await page.getByText("Preview, not sent").count()).toBe(2);
  expect(world.twilio.sent).toEqual([]);
});

test("the checklist leads from previews to a test text, going live and a pause", async () => {
  const shop = await world.openShop();
  const page = await signInAt(await openPage(), shop, "/settings/live");
  await see(page, "Connect your Twilio account.");
  expect(await page.getByRole("button", { name: "Go live" }).count()).toBe(0);

  await throughDialog(page, "Connect Twilio", {
    "Account SID": ACCOUNT.accountSid,
    "Auth Token": ACCOUNT.authToken,
    Sender: ACCOUNT.from,
  });
  await see(page, "Twilio accepts your account.");
  await fill(page, { "Segments a month": "500", "Price of one (USD)": "0.0079" });
  await press(page, "Save");
  await see(page, "That is at most $3.95 a month.");
  await throughDialog(page, "Send me a test", { "Your mobile": "(202) 555-0199" }, "Send now");
  expect(world.twilio.sent.map(({ to }) => to)).toEqual(["+12025550199"]);

  await throughDialog(page, "Go live", {}, "Start texting customers");
  await see(page, "Texts are live");
  await expectAccessible(page);
  await press(page, "Pause all texts");
  await see(page, "Texts paused");
  expect(await shop.owner.ok("GET", "/v1/store")).toMatchObject({ live: true, pausedReason: "Paused by the owner." });
  await press(page, "Change account");
  expect(await page.getByLabel("Auth Token").inputValue()).toBe("");
});

test("the slider sets the cutoff", async () => {
  const shop = await world.openShop();
  const page = await signInAt(await openPage(), shop, "/campaigns/reach");
  await page.getByRole("slider").fill("9");
  await press(page, "Save");
  await see(page, "Saved");
  expect((await shop.owner.ok("GET", "/v1/store")).settings.cutoffDays).toBe(9);
});
