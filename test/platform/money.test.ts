import { expect, test } from "vitest";
import { formatMoney, minorDigitsOf } from "../../src/platform/money.js";

test("a currency's minor unit is fixed, also where Node and browsers disagree on it", () => {
  expect(["USD", "JPY", "KWD", "TWD", "RSD", "HUF"].map(minorDigitsOf)).toEqual([2, 0, 3, 2, 2, 2]);
});

test("money is written in its own unit, or whole, and never as minus nothing", () => {
  expect(formatMoney(1250, "USD", "en")).toBe("$12.50");
  expect(formatMoney(1250, "JPY", "en")).toBe("¥1,250");
  expect(formatMoney(1249, "USD", "en", "whole")).toBe("$12");
  expect(formatMoney(-20, "USD", "en", "whole")).toBe("$0");
});
