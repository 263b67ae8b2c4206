import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { expectAccessible, useBrowser } from "../support/browser.js";
import { press, see, signInAt, throughDialog } from "../support/dashboard.js";
import { useWorld } from "../support/world.js";

const world = useWorld();
const openPage = useBrowser(world);

const choose = (page, text, encoding = "utf8") =>
  page
    .getByLabel("Choose a file")
    .setInputFiles({ name: "till.csv", mimeType: "text/csv", buffer: Buffer.from(text, encoding) });

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name }).click()]);
  return readFileSync(await file.path(), "utf8");
}

const TILL = `Phone,Name,Date,Total,Texts
202-555-0101,Zoë,03/04/2026,4.50,yes
202-555-0101,Zoë,10/04/2026,5.25,yes
202-555-0102,René,11/04/2026,3.00,no
202-555-0103,Noël,soon,3.00,no
`;

test("a file is asked about, previewed, imported and undone", async () => {
  const shop = await world.openShop();
  const page = await signInAt(await openPage(), shop, "/settings/import");
  const customers = async () => (await shop.owner.ok("GET", "/v1/customers")).customers;
  await choose(page, TILL, "latin1");
  await see(page, "Choose its text encoding below.");
  await page.getByLabel("Text encoding").selectOption("windows-1252");
  await see(page, "Choose the order of dates below.");
  await page.getByLabel("Order of dates").selectOption("dmy");
  await see(page, "1 row cannot be used");
  await see(page.getByRole("table"), "René");
  await page.getByLabel("Column that says they agreed").selectOption("Texts");
  await see(page, "Agreed to texts: 1");
  await expectAccessible(page);
  expect(await world.app.db.visit.count()).toBe(0);

  await press(page, "Import 3 visits");
  await see(page, "3 visits are in.");
  await world.runTo("2026-05-01 18:35");
  expect(await customers()).toMatchObject([
    { label: "René", lastVisit: "2026-04-11", spend: 300 },
    { label: "Zoë", lastVisit: "2026-04-10", spend: 975, stamps: 0 },
  ]);
  expect(await download(page, "Download the 1 row not used")).toMatch(/^5,.*soon/m);
  await page.goto("/settings/export");
  expect(await download(page, "Customers and forecasts, CSV")).toContain("Zoë");

  await page.goBack();
  await throughDialog(page, "Undo", {}, "Undo the import");
  await see(page, "Undone");
  await world.runTo("2026-05-01 18:40");
  expect(await customers()).toEqual([]);
});

test("columns with unusual headings can be named", async () => {
  const page = await signInAt(await openPage(), await world.openShop(), "/settings/import");
  await choose(page, "Gast,Besuch\nA17,2026-04-03\nA17,2026-04-10\n");
  await see(page, '"Gast", "Besuch"');
  await page.getByLabel("Member code column").fill("Gast");
  await page.getByLabel("Date column").fill("Besuch");
  await page.keyboard.press("Enter");
  await press(page, "Import 2 visits");
  await see(page, "2 visits are in.");
});
