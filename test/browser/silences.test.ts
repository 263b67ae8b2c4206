import { expect, test } from "vitest";
import { expectAccessible, useBrowser } from "../support/browser.js";
import { press, see, settled, signInAt } from "../support/dashboard.js";
import { openWeeklyShop, weeklyVisits } from "../support/weekly-shop.js";
import { phone, useWorld } from "../support/world.js";

const world = useWorld();
const openPage = useBrowser(world);

test("each page that counts visits says how far they go", async () => {
  const shop = await openWeeklyShop(world, { campaigns: {}, holdoutPercent: 10 });
  await shop.load(
    weeklyVisits(21, "2026-01-05", "2026-04-26", (customer, date) => customer > 1 || date < "2026-04-10"),
  );
  const page = await signInAt(await openPage(), shop, "/");
  const { id } = await shop.customer(phone(3));
  for (const path of ["/", "/customers", `/customers/${id}`, "/churn", "/campaigns/results", "/digest"]) {
    await page.goto(path);
    await see(page, "Visits are complete up to Apr 26, 2026");
    await settled(page);
  }
  await expectAccessible(page);
});

test("Today asks about a closure, and yes puts it in the settings", async () => {
  const shop = await openWeeklyShop(world);
  await shop.post(weeklyVisits(21, "2026-02-02", "2026-04-19"));
  await world.jumpTo("2026-05-02 09:00");
  const page = await signInAt(await openPage(), shop, "/");
  const question = page.getByText("Have you been shut since Apr 20?");
  await question.waitFor();
  await expectAccessible(page);
  await press(page, "Yes, add the closure");
  await question.waitFor({ state: "detached" });
  expect((await shop.owner.ok("GET", "/v1/store")).settings.closures).toEqual([
    { from: "2026-04-20", to: "2026-05-01" },
  ]);
});
