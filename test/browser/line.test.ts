import { expect, test } from "vitest";
import { expectAccessible, useBrowser } from "../support/browser.js";
import { fill, press, see, signInAt, throughDialog } from "../support/dashboard.js";
import { lineAccount, lineUser } from "../support/fake-line.js";
import { useWorld } from "../support/world.js";

const world = useWorld((url) => ({ PUBLIC_URL: url }));
const openPage = useBrowser(world);

test("an owner connects LINE, gets a test and goes live, with no Twilio account", async () => {
  const shop = await world.openShop();
  const bot = world.line.bot();
  const page = await signInAt(await openPage(), shop, "/settings/live");
  const enter = (token) => ({ "Channel access token": token, "Channel secret": lineAccount().channelSecret });
  await press(page, "Connect LINE");
  await fill(page.getByRole("dialog"), enter("mistyped"));
  await press(page.getByRole("dialog"), "Save");
  await see(page, "This token was refused");
  await page.keyboard.press("Escape");
  await throughDialog(page, "Connect LINE", enter(lineAccount().channelAccessToken));
  await throughDialog(page, "Set it right", {}, "Set it right");
  await see(page, "LINE’s webhook arrives");
  await see(page, "Your LINE plan has used 0 of 200");

  await press(page, "Send a test");
  await see(page, "First send your code");
  const [code] = /[0-9A-F]{10}$/.exec(await page.getByText("send it this code").innerText());
  await bot.deliver([bot.follows(lineUser(1), "Owner"), bot.writes(lineUser(1), code)]);
  await press(page, "Send a test");
  await see(page, "Accepted");
  expect(world.line.sent).toMatchObject([{ to: lineUser(1) }]);

  await throughDialog(page, "Go live", {}, "Start texting customers");
  await see(page, "Pause all texts");
  await expectAccessible(page);
});
