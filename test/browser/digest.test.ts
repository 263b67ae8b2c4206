import { expect, test } from "vitest";
import { expectAccessible, useBrowser } from "../support/browser.js";
import { see, signInAt } from "../support/dashboard.js";
import { FRIDAYS, phone, useWorld } from "../support/world.js";

const world = useWorld();
const openPage = useBrowser(world);

test("the digest ranks who is slipping, keeps past weeks, and follows the reader's language", async () => {
  const shop = await world.openShop();
  await shop.regulars([phone(0)], FRIDAYS, { amount: 500 });
  await shop.regulars([phone(1)], FRIDAYS.slice(0, 7), { amount: 400 });
  await shop.regulars([phone(2)], FRIDAYS.slice(0, 7), { amount: 2000 });
  await world.runTo("2026-05-06 09:00");
  const page = await signInAt(await openPage(), shop, "/");
  await page.getByRole("link", { name: "Weekly digest" }).click();

  const [{ view }] = await shop.owner.ok("GET", "/v1/digests");
  await page.getByLabel("Week", { exact: true }).selectOption({ label: view.period });
  await see(page, view.headline);
  const ranked = page.getByRole("main").getByRole("listitem");
  expect(await ranked.locator("strong").allTextContents()).toEqual(["…0103", "…0102"]);
  await expectAccessible(page);
  await ranked.first().click();
  await see(page, "+12025550103");

  await page.goto("/settings");
  await page.getByLabel("Dashboard language").selectOption("ja");
  await page.goto("/digest");
  await see(page, (await shop.owner.ok("GET", "/v1/digests/current?language=ja")).view.headline);
  expect((await shop.owner.ok("GET", "/v1/store")).settings.language).toBe("en");
});
