import { expect, test } from "vitest";
import { expectAccessible, TABLET, useBrowser } from "../support/browser.js";
import { PIN, shopWithStaff } from "../support/counter.js";
import { counterOn } from "../support/counter-page.js";
import { phone, useWorld } from "../support/world.js";

const world = useWorld();
const openPage = useBrowser(world);

const NUMBER = "2025550101";

async function openCounter(details, options) {
  const shop = await shopWithStaff(world, details);
  const counter = counterOn(await openPage(options));
  await counter.page.goto(shop.pairing.url);
  await counter.button("Staff").waitFor();
  return { shop, ...counter };
}

const cardOf = async (shop) => (await shop.tablet.ok("POST", "/v1/cards/lookup", { phone: NUMBER })).card;

test("a tablet pairs by a typed code, and asks for a new one once it is revoked", async () => {
  const shop = await shopWithStaff(world);
  const { page, button, sees } = counterOn(await openPage());
  await page.goto("/counter");
  await page.getByLabel("Pairing code").fill("AAAA-AAAA");
  await button("Pair").click();
  await sees("That code is wrong");
  await expectAccessible(page);

  await page.getByLabel("Pairing code").fill(shop.pairing.code.toLowerCase().replace("-", " "));
  await button("Pair").click();
  await sees("Corner Cafe");
  const tablet = await world.app.db.tablet.findFirstOrThrow({ where: { name: "Front" } });
  await shop.owner.ok("DELETE", `/v1/tablets/${tablet.id}`);
  await page.reload();
  await sees("Pair this tablet");
});

test("a stamp takes a number and the right PIN, shows the card, and clears for the next customer", async () => {
  const { shop, page, button, sees, type } = await openCounter({}, { viewport: TABLET });
  expect(page.url()).toBe(`${world.url}/counter/`);
  await type("202555010");
  expect(await button("Stamp").isDisabled()).toBe(true);
  await type("1");
  await sees("(202) 555-0101");
  await sees((await shop.owner.ok("GET", "/v1/store")).consentWording);
  expect(await page.getByRole("checkbox").isChecked()).toBe(false);
  await expectAccessible(page);

  await page.getByRole("checkbox").check();
  await button("One stamp more").click();
  await button("Stamp").dblclick();
  await sees(/2 stamps · ….?0101 · agrees to texts/);
  await type("0000");
  await sees("That PIN isn’t right.");
  await expectAccessible(page);
  expect(await world.app.db.visit.count()).toBe(0);

  await type(PIN);
  await page.getByRole("img", { name: "2 of 10 stamps" }).waitFor();
  await expectAccessible(page);
  await sees("Your mobile number");
  expect(await page.getByRole("checkbox").isChecked()).toBe(false);
  expect(await page.locator("main").innerText()).not.toContain("0101");
  expect(await world.app.db.visit.findMany()).toMatchObject([{ stamps: 2 }]);
  expect(await world.app.db.consentEvent.findMany()).toMatchObject([{ action: "granted" }]);
});

test("where nobody has a PIN, a double tap still gives one stamp", async () => {
  const { shop, page, button, sees, type } = await openCounter();
  await shop.owner.ok("DELETE", `/v1/accounts/${shop.barista.id}`);
  await Promise.all([page.waitForResponse("/v1/counter"), page.reload()]);
  await type(NUMBER);
  await button("Stamp").dblclick();
  await sees("9 more stamps to your reward");
  expect(await world.app.db.visit.count()).toBe(1);
});

test("a paper card fills the card, the reward is taken once though its reply is lost, and can be undone", async () => {
  const { shop, page, button, sees, type, approve } = await openCounter({
    settings: { card: { size: 6, reward: "A free <b>coffee</b>" } },
  });
  await type(NUMBER);
  await button("Staff").click();
  await page.getByLabel("Stamps on their paper card").fill("13");
  await expectAccessible(page);
  await approve("Carry over");
  await sees("2 rewards are ready");
  await sees("Collect 6 stamps: A free <b>coffee</b>");
  await expectAccessible(page);

  await page.route("/v1/cards/redeem", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await approve("Take the reward");
  await sees("This needs a connection");
  await type(PIN);
  await sees("Enjoy your reward!");
  expect(await cardOf(shop)).toMatchObject({ stamps: 7, rewardsRedeemed: 1 });

  await approve("Undo");
  await sees("Undone");
  expect(await cardOf(shop)).toMatchObject({ stamps: 13, rewardsRedeemed: 0 });
  expect(await world.app.db.visit.count()).toBe(0);

  await approve("Stamp");
  await sees("2 stamps on your next card");
});

test("an offer code works once", async () => {
  const { shop, page, button, sees, approve } = await openCounter();
  const { customerId } = await shop.visit(phone(0));
  const owner = { storeId: shop.id, customerId };
  const offer = { ...owner, code: "K7M2QX", description: "A free pastry", cost: 0, lastDay: 30_000 };
  await world.app.db.message.create({
    data: { ...owner, kind: "win-back", marketing: true, status: "sent", at: new Date(0), offer: { create: offer } },
  });
  for (const answer of ["A free pastry", "That code has already been used."]) {
    await button("Staff").click();
    await page.getByLabel("Offer code").fill("k7m 2qx");
    await approve("Use code");
    await sees(answer);
  }
});

test("after an opt-out a ticked box is not enough: the customer is asked", async () => {
  const { shop, page, button, sees, type, approve } = await openCounter();
  const optedOut = async () => (await shop.tablet.ok("POST", "/v1/consent/lookup", { phone: NUMBER })).optedOut;
  await type(NUMBER);
  await button("Staff").click();
  await approve("Stop texts");
  await button("Done").click();

  await type(NUMBER);
  await page.getByRole("checkbox").check();
  await approve("Stamp");
  await sees("You stopped our texts earlier.");
  await expectAccessible(page);
  expect(await optedOut()).toBe(true);
  await approve("Yes, text me again");
  await sees("Texts are back on");
  expect(await optedOut()).toBe(false);
});

test.each([
  [{ country: "TW", zone: "Asia/Taipei" }, "zh-TW", "0912345678", "集點", "再集 9 點就能兌換"],
  [{ country: "JP", zone: "Asia/Tokyo" }, "ja", "09012345678", "スタンプ", "特典まであと 9 個"],
])("a shop in %o gets its own language, and a keyboard works", async (details, language, number, stamp, progress) => {
  const shop = await shopWithStaff(world, details);
  const { page, button, sees } = counterOn(await openPage());
  await page.goto(shop.pairing.url);
  await button(stamp).waitFor();
  await page.keyboard.type(`${number}\n${PIN}`, { delay: 20 });
  await sees(progress);
  expect(await page.getAttribute("html", "lang")).toBe(language);
  await expectAccessible(page);
});

test("someone who texted STOP is told to text START, with a code that opens that text", async () => {
  const { shop, page, sees, type, approve } = await openCounter();
  await shop.goLive();
  world.twilio.reply(phone(0), "STOP");
  await world.jumpTo("2026-05-01 19:00");
  await type(NUMBER);
  await page.getByRole("checkbox").check();
  await approve("Stamp");
  await sees("To get our texts again, text START to +12025550100");
  await page.getByRole("img", { name: "QR code that opens this text" }).waitFor();
  expect(await page.getByRole("button", { name: "Yes, text me again" }).count()).toBe(0);
  await expectAccessible(page);
});
