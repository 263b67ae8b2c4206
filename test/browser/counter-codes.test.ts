import { expect, test } from "vitest";
import { expectAccessible, useBrowser } from "../support/browser.js";
import { shopWithStaff } from "../support/counter.js";
import { counterOn } from "../support/counter-page.js";
import { lineUser } from "../support/fake-line.js";
import { connectLine } from "../support/line-shop.js";
import { local, phone, START, useWorld } from "../support/world.js";

const world = useWorld((url) => ({ PUBLIC_URL: url }));
const openPage = useBrowser(world);

const MISTYPED = "M000001";

async function openCounter() {
  const shop = await connectLine(world, await shopWithStaff(world));
  await shop.hears(shop.bot.follows(lineUser(1)));
  const { code } = await shop.member(lineUser(1));
  const page = await openPage();
  await page.clock.setFixedTime(local(START));
  await page.goto(shop.pairing.url);
  const counter = counterOn(page);
  await counter.button("Staff").waitFor();
  return { code, ...counter };
}

async function cards() {
  const customers = await world.app.db.customer.findMany({ orderBy: { id: "asc" } });
  return customers.map((one) => [one.code ?? one.phone, one.stampsEarned[0] ?? 0, one.rewardsRedeemed]);
}

test("a member's code carries over a paper card, stamps, undoes, shows the card and takes a reward", async () => {
  const { code, page, button, sees, type, approve, stamp } = await openCounter();
  await page.getByRole("checkbox").check();
  await type(code.slice(0, -1));
  expect(await button("Stamp").isDisabled()).toBe(true);
  expect(await page.getByRole("checkbox").count()).toBe(0);
  await type(`${code.at(-1)}9`);
  expect(await page.locator(".number").textContent()).toBe(code);
  await expectAccessible(page);

  await button("Staff").click();
  await page.getByLabel("Stamps on their paper card").fill("9");
  expect(await button("Stop texts").count()).toBe(0);
  await approve("Carry over");
  await sees("1 more stamp to your reward");
  await approve("Stamp");
  await sees("Your reward is ready");
  await approve("Undo");
  await sees("Undone");
  expect(await cards()).toEqual([[code, 9, 0]]);
  await button("Done").click();

  await stamp(code);
  await page.keyboard.type(code.toLowerCase());
  await button("Staff").click();
  await approve("See the card");
  await approve("Take the reward");
  await sees("Enjoy your reward!");
  expect(await cards()).toEqual([[code, 10, 1]]);
});

test("codes wait offline beside numbers, and a mistyped one is kept until it is put right", async () => {
  const { code, page, button, sees, approve, stamp } = await openCounter();
  await page.context().setOffline(true);
  await sees("Offline");
  for (const typed of [MISTYPED, code, "2025550101"]) await stamp(typed);
  await sees("Offline · 3 waiting");
  await page.context().setOffline(false);
  await page.getByText(/\d waiting/).waitFor({ state: "detached" });
  expect(await cards()).toEqual([
    [code, 1, 0],
    [phone(0), 1, 0],
  ]);

  await button("1 to check").click();
  await sees("No member has this code.");
  await expectAccessible(page);
  await page.getByLabel("Member code").fill(code.slice(1));
  await approve("Approve and send");
  await sees("8 more stamps to your reward");
  expect(await page.getByText("to check").count()).toBe(0);
});

test("a mistyped code is said at once, and starts no customer", async () => {
  const { code, page, button, sees, type, approve } = await openCounter();
  await type(MISTYPED);
  await button("Staff").click();
  await approve("See the card");
  await sees("No member has this code.");
  await button("Cancel").click();
  await approve("Stamp");
  await sees("Kept for staff to check");
  await sees("No member has this code.");
  await button("1 to check").click();
  expect(await page.getByLabel("Member code").inputValue()).toBe("000001");
  expect(await cards()).toEqual([[code, 0, 0]]);
});
