import { PASSWORD } from "./counter.js";

/** Gives the shop an account, and signs this page in with it through the form. */
export async function signInAt(page, shop, path, role = "owner") {
  await shop.owner.ok("POST", "/v1/accounts", { name: role, role, login: role, password: PASSWORD });
  await page.goto(path);
  await page.locator("[name=login]").fill(role);
  await page.locator("[name=password]").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await page.getByRole("navigation").first().waitFor();
  return page;
}

export async function fill(scope, valuesByLabel) {
  for (const [label, value] of Object.entries(valuesByLabel))
    await scope.getByLabel(label, { exact: true }).fill(value);
}

export const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();
export const see = (scope, text) => scope.getByText(text).first().waitFor();

/** Opens a dialog, fills it in, submits it and waits for it to close. */
export async function throughDialog(page, button, values = {}, submit = "Save") {
  await press(page, button);
  const dialog = page.getByRole("dialog");
  await fill(dialog, values);
  await press(dialog, submit);
  await dialog.waitFor({ state: "detached" });
}

export async function settled(page) {
  await page.getByRole("heading", { level: 1 }).waitFor();
  await page.locator(".loading").last().waitFor({ state: "detached" });
}
