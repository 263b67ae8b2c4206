import { PIN } from "./counter.js";

/** What a cashier does with the counter on this page. */
export function counterOn(page) {
  const button = (name) => page.getByRole("button", { name, exact: true });
  const type = async (digits) => {
    for (const digit of digits) await page.locator(`[data-key="${digit}"]`).click();
  };
  /** Presses a button, then gives the PIN that it asks for. */
  const approve = async (name, pin = PIN) => {
    await button(name).click();
    await type(pin);
  };
  return {
    page,
    button,
    type,
    approve,
    sees: (text) => page.getByText(text).first().waitFor(),
    async stamp(number, pin = PIN) {
      await type(number);
      await approve("Stamp", pin);
      await button("Done").click();
    },
  };
}
