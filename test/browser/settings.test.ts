import { expect, onTestFinished, test } from "vitest";
import { MINUTE } from "../../src/platform/clock.js";
import { Secrets } from "../../src/platform/secrets/secrets.js";
import { changeStore } from "../../src/stores/store.js";
import { expectAccessible, useBrowser } from "../support/browser.js";
import { pairTablet } from "../support/counter.js";
import { fill, press, see, settled, signInAt, throughDialog } from "../support/dashboard.js";
import { ACCOUNT, API_KEY, SAMPLE_URL } from "../support/fake-twilio.js";
import { LOGIN, startMailServer } from "../support/mail-server.js";
import { useWorld } from "../support/world.js";

const world = useWorld();
const openPage = useBrowser(world);

test("saving each form untouched changes nothing", async () => {
  const settings = {
    trade: "salon",
    region: "NY",
    typicalSpend: 1999,
    segmentCost: 0.83,
    marginPercent: 37.5,
    usualCycleDays: 10.5,
    closedWeekdays: ["mon"],
    footer: "1 Main St",
    monthlyBudget: 0,
    ownerPhone: "+12025550199",
    campaigns: { overdue: { offer: { description: "10% off", cost: 29, validDays: 7 } } },
  };
  const shop = await world.openShop({ settings });
  const before = await shop.owner.ok("GET", "/v1/store");
  const page = await signInAt(await openPage(), shop, "/");
  for (const path of [
    ...["live", "shop", "hours", "rules", "email"].map((part) => `/settings/${part}`),
    "/campaigns/overdue",
  ]) {
    await page.goto(path);
    await page.locator("form").first().waitFor();
    for (const form of await page.locator("form").all()) {
      await press(form, "Save");
      await see(form, "Saved");
    }
  }
  expect(await shop.owner.ok("GET", "/v1/store")).toEqual(before);
});

test("a page left open comes to show that the texts are paused", async () => {
  const shop = await world.openShop();
  await shop.goLive();
  const page = await openPage();
  await page.clock.install();
  await signInAt(page, shop, "/customers");
  await page.locator(".status-pill.good").waitFor();
  await shop.owner.ok("PUT", "/v1/store/paused", { paused: true });
  await page.clock.fastForward(MINUTE);
  await see(page, "Texts paused");
});

test("closures, staff and a tablet are added", async () => {
  const shop = await world.openShop();
  const page = await signInAt(await openPage(), shop, "/settings/hours");
  await throughDialog(page, "Add a closure", { "First day": "2026-08-03" }, "Add");
  await see(page, "Aug 3, 2026");
  expect((await shop.owner.ok("GET", "/v1/store")).settings.closures).toEqual([
    { from: "2026-08-03", to: "2026-08-03" },
  ]);

  await page.goto("/settings/staff");
  await throughDialog(page, "Add someone", { Name: "Barista", "Counter PIN": "0420" }, "Add");
  await see(page, "Staff · PIN");

  await page.goto("/settings/tablets");
  await settled(page);
  await press(page, "Pair a tablet");
  await fill(page, { "Name for the tablet": "Window" });
  await press(page, "Show the code");
  const code = await page.getByText(/^\w{4}-\w{4}$/).textContent();
  await expectAccessible(page);
  const tablet = await pairTablet(world, code);
  await see(page, "Window is paired");
  expect((await tablet.tryPin("0420")).status).toBe(200);
});

test("secrets whose key is gone are asked for again", async () => {
  const shop = await world.openShop({ settings: { ownerEmail: "owner@example.com" } });
  const mailbox = await startMailServer();
  onTestFinished(mailbox.close);
  const { secrets } = world.app;
  world.app.secrets = new Secrets(["a key that is then lost"]);
  await shop.goLive();
  await shop.owner.ok("PUT", "/v1/store/mail", { ...mailbox.settings, ...LOGIN });
  world.app.secrets = secrets;
  await changeStore(world.app, shop.id, {});
  await world.runTo("2026-05-02 12:00");

  const page = await signInAt(await openPage(), shop, "/settings/live");
  for (const [path, words, button, values] of [
    ["/settings/live", "Your saved token cannot be read", "Change account", { "Auth Token": ACCOUNT.authToken }],
    ["/settings/email", "Your saved mail password cannot be read", "Change the mail server", { Password: "new" }],
  ]) {
    await page.goto(path);
    const notice = page.getByRole("alert").filter({ hasText: words });
    await notice.waitFor();
    await settled(page);
    await expectAccessible(page);
    await throughDialog(page, button, values);
    await notice.waitFor({ state: "detached" });
  }
});

test("the checklist offers to switch off a new number's sample reply", async () => {
  world.twilio.numbers[ACCOUNT.from].smsUrl = SAMPLE_URL;
  const shop = await world.openShop({ settings: { monthlyBudget: 100 } });
  await shop.owner.ok("PUT", "/v1/store/sender", { ...ACCOUNT, ...API_KEY });
  const page = await signInAt(await openPage(), shop, "/settings/live");
  await see(page, "with its sample text");
  await expectAccessible(page);
  await throughDialog(page, "Set it right", {}, "Set it right");
  await page.getByRole("button", { name: "Go live" }).waitFor();
  expect(world.twilio.numbers[ACCOUNT.from].smsUrl).toBe("");
  await press(page, "Change account");
  expect(await page.getByLabel("API key SID").inputValue()).toBe(API_KEY.apiKeySid);
});
