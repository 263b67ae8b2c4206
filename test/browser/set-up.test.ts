import { expect, test } from "vitest";
import { createDemoStore } from "../../src/operations/demo/demo-store.js";
import { issueLink } from "../../src/stores/staff/sign-in-links.js";
import { expectAccessible, useBrowser } from "../support/browser.js";
import { PASSWORD } from "../support/counter.js";
import { fill, press, see, signInAt } from "../support/dashboard.js";
import { ADMIN_TOKEN, useWorld } from "../support/world.js";

const world = useWorld();
const openPage = useBrowser(world);

const OWNER = { "Your name": "Owner", "Email or user name": "owner", Password: PASSWORD, "Counter PIN": "4821" };

const storeOn = async (page) => (await page.request.get("/v1/store")).json();

test("the set-up link makes the shop and its owner, once", async () => {
  const page = await openPage({ timezoneId: "America/Toronto" });
  await page.goto("/");
  await see(page, "Open the set-up link");
  const link = await issueLink(world.app, { purpose: "setup" });
  await page.goto(link);
  await fill(page, {
    "Shop name": "Corner Cafe",
    "Stamps on a card": "8",
    Reward: "a flat white",
    "Typical spend (CAD)": "8.95",
    "Margin (%)": "65",
    Offer: "A free cookie",
    "Cost to you (CAD)": "0.57",
    ...OWNER,
  });
  await page.getByLabel("Café").check();
  await expectAccessible(page);
  await press(page, "Open my shop");

  await see(page, "A fresh card");
  await expectAccessible(page);
  expect(await storeOn(page)).toMatchObject({
    name: "Corner Cafe",
    country: "CA",
    zone: "America/Toronto",
    live: false,
    settings: {
      trade: "cafe",
      language: "en",
      card: { size: 8, reward: "a flat white" },
      typicalSpend: 895,
      marginPercent: 65,
      campaigns: { overdue: { offer: { description: "A free cookie", cost: 57, validDays: 14 } } },
    },
  });
  await page.goto(link);
  await see(page, "This link is used or too old");
});

test("the demo comes first if wanted, and leads back to set-up", async () => {
  await createDemoStore(world.app, { customers: 60 });
  const page = await openPage({ timezoneId: "Asia/Tokyo" });
  await page.goto(await issueLink(world.app, { purpose: "setup" }));
  await press(page, "Open the demo shop");
  await see(page, "Slipping away");
  await page.getByRole("link", { name: "Set up my own shop" }).click();

  await fill(page, { "Shop name": "喫茶ひだまり", "Typical spend (JPY)": "650", ...OWNER });
  await page.getByLabel("Café").check();
  await page.getByLabel("Language for customers").selectOption("ja");
  await press(page, "Open my shop");
  await see(page, "まっさらなカードから");
  expect(await storeOn(page)).toMatchObject({ zone: "Asia/Tokyo", settings: { currency: "JPY", typicalSpend: 650 } });
  expect(await world.as(ADMIN_TOKEN).ok("GET", "/v1/stores")).toHaveLength(1);
});

test("a wrong password is told in the reader's language, and a reset link mends it", async () => {
  const shop = await world.openShop();
  await shop.owner.ok("POST", "/v1/accounts", { name: "Owner", role: "owner", login: "owner", password: PASSWORD });
  const page = await openPage({ locale: "zh-TW" });
  await page.goto("/");
  await fill(page, { 電子郵件或帳號: "owner", 密碼: "a guess at it" });
  await press(page, "登入");
  expect(await page.getByRole("alert").textContent()).toMatch(/^[^a-z]*密碼[^a-z]*$/i);
  await expectAccessible(page);

  await page.goto((await shop.owner.ok("POST", "/v1/sign-in-links", {})).path);
  await fill(page, { 新密碼: "something memorable" });
  await press(page, "儲存");
  await see(page, "A fresh card");
});

test("staff see the day's work alone, and are sent to sign-in once removed", async () => {
  const shop = await world.openShop();
  const page = await signInAt(await openPage(), shop, "/settings/staff", "staff");
  await see(page, "Signed in as staff.");
  expect(await page.getByRole("navigation").getByRole("link").allTextContents()).toEqual([
    "Today",
    "Customers",
    "Settings",
  ]);

  const [{ id }] = await shop.owner.ok("GET", "/v1/accounts");
  await shop.owner.ok("DELETE", `/v1/accounts/${id}`);
  await page.getByRole("link", { name: "Customers" }).click();
  await see(page, "Welcome back");
});
