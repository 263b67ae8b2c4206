import { expect, test } from "vitest";
import { expectAccessible, useBrowser } from "../support/browser.js";
import { fill, press, see, signInAt, throughDialog } from "../support/dashboard.js";
import { FRIDAYS, phone, useWorld } from "../support/world.js";

const world = useWorld();
const openPage = useBrowser(world);

test("a customer is found, named, booked, merged and erased", async () => {
  const shop = await world.openShop();
  await shop.regulars([phone(0)], FRIDAYS.slice(2));
  await shop.regulars([phone(1)], FRIDAYS.slice(0, 2));
  const page = await signInAt(await openPage(), shop, "/customers");
  await page.getByLabel("Search").pressSequentially("0101");
  await see(page, "1 customer");
  await page.getByRole("link", { name: "…0101" }).click();
  await see(page, "About every week, usually on Friday");
  await see(page, "Next: Right on time");

  await throughDialog(page, "Change name", { Name: "<i>Window seat</i>" });
  await page.getByRole("heading", { name: "<i>Window seat</i>" }).waitFor();
  await throughDialog(page, "Note a booking", { "Day of the booking": "2026-05-09" });
  await see(page, "They have a booking.");

  const dialog = page.getByRole("dialog");
  await press(page, "Change number");
  await fill(dialog, { "New phone number": "12" });
  await press(dialog, "Save");
  await see(dialog, "That is not a possible phone number.");
  await press(dialog, "Close");

  await press(page, "Merge");
  await dialog.getByLabel("…0102").check();
  await expectAccessible(page);
  await press(dialog, "Compare the two");
  await see(dialog, "(8 and 2)");
  await dialog.getByLabel(`${phone(1)} (agreed to texts)`).check();
  await expectAccessible(page);
  await press(dialog, "Merge for good");
  await see(page, "1 reward is waiting.");
  await see(page, `${phone(1)} · also ${phone(0)}`);
  expect((await shop.customer(phone(0))).forecast.visitDays).toEqual(FRIDAYS);

  await throughDialog(page, "Erase", {}, "Erase for good");
  await see(page, "Customers appear here with their first stamp");
  expect(await world.app.db.customer.count()).toBe(0);
});

test("a page that cannot reach the server says so, and recovers", async () => {
  const page = await signInAt(await openPage(), await world.openShop(), "/");
  await page.route("**/v1/customers*", (route) => route.abort());
  await page.getByRole("link", { name: "Customers" }).click();
  await see(page, "Regulars can’t be reached.");
  await page.unrouteAll();
  await press(page, "Try again");
  await see(page, "0 customers");
});

test("a first visit is counted, and credited with no rhythm", async () => {
  const shop = await world.openShop();
  const { customerId } = await shop.visit(phone(0));
  await world.stepper.drain();
  const page = await signInAt(await openPage(), shop, "/");
  expect(await page.getByText("stamped so far").textContent()).toBe("1 stamped so far");

  await page.goto(`/customers/${customerId}`);
  await see(page, "One visit so far");
  expect(await page.getByText("Their average gap").count()).toBe(0);
});
