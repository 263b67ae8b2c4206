import { expect, test, vi } from "vitest";
import { createDemoStore } from "../../src/operations/demo/demo-store.js";
import { expectAccessible, PHONE, TABLET, useBrowser } from "../support/browser.js";
import { press, settled, signInAt } from "../support/dashboard.js";
import { useWorld } from "../support/world.js";

// Each test opens more than twenty pages.
vi.setConfig({ testTimeout: 300_000 });

const world = useWorld();
const openPage = useBrowser(world);

const PATHS = [
  "/",
  "/customers",
  "/churn",
  "/digest",
  "/settings",
  "/nowhere",
  ...["texts", "return", "outbox", "replies", "results", "reach"].map((part) => `/campaigns/${part}`),
  ...["live", "shop", "hours", "rules", "tablets", "staff", "email", "import", "export"].map(
    (part) => `/settings/${part}`,
  ),
];

async function openDemo(language, viewport) {
  const { ownerToken } = await createDemoStore(world.app, { language, customers: 120 });
  const owner = world.as(ownerToken);
  await owner.ok("GET", "/v1/trade-off");
  await world.stepper.drain();
  const page = await openPage({ viewport });
  await page.goto((await owner.ok("POST", "/v1/sign-in-links", {})).path);
  await press(page, "Open the demo shop");
  await page.getByRole("navigation").waitFor();
  const { customers } = await owner.ok("GET", "/v1/customers?sort=frequency&limit=1");
  return { page, customer: `/customers/${customers[0].customerId}` };
}

async function expectAllSound(page, paths) {
  for (const path of paths) {
    await page.goto(path);
    await settled(page);
    expect(await page.getByRole("alert").allTextContents(), path).toEqual([]);
    expect(await page.getByRole("main").innerText(), path).not.toMatch(/undefined|NaN|Invalid Date|(?<!\{)\{\w+\}/);
    await expectAccessible(page);
  }
}

test.each([
  ["ja", PHONE],
  ["zh-TW", TABLET],
])("every page of a busy shop is sound in %s", async (language, viewport) => {
  const { page, customer } = await openDemo(language, viewport);
  await expectAllSound(page, [customer, ...PATHS]);
});

test("every page of an empty shop is sound on the narrowest phone", async () => {
  const shop = await world.openShop();
  await shop.owner.ok("GET", "/v1/trade-off");
  await world.stepper.drain();
  const page = await signInAt(await openPage({ viewport: { width: 320, height: 640 } }), shop, "/");
  await expectAllSound(page, PATHS);
});

test("a what-if slider moves the projection the right way", async () => {
  const { page } = await openDemo("en", TABLET);
  await page.goto("/churn");
  await page.getByLabel("Slipping customers who are back again").fill("90");
  await page.getByText(/About [1-9]\d* more active customers/).waitFor();
  await page.getByLabel("Regulars who slip").fill("90");
  await page.getByText(/About [1-9]\d* active customers fewer/).waitFor();
});
