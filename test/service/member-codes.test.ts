import { expect, test } from "vitest";
import { lineUser } from "../support/fake-line.js";
import { connectLine } from "../support/line-shop.js";
import { useWorld } from "../support/world.js";

const world = useWorld((url) => ({ PUBLIC_URL: url }));

test("the counter takes codes once the shop has a chat account, and for as long as it has such members", async () => {
  const [shop, other] = [await world.openShop(), await world.openShop()];
  const takesCodes = async ({ tablet }) => (await tablet.ok("GET", "/v1/counter")).takesMemberCodes;
  await shop.tablet.ok("POST", "/v1/visits", { id: "till", memberCode: "M-0042" });
  expect(await takesCodes(shop)).toBe(false);
  const { bot, hears } = await connectLine(world, shop);
  expect(await takesCodes(shop)).toBe(true);
  await hears(bot.follows(lineUser(1)));
  await shop.owner.ok("DELETE", "/v1/store/line");
  expect([await takesCodes(shop), await takesCodes(other)]).toEqual([true, false]);
});

test.each([
  ["/v1/visits", { id: "typed", stamps: 2 }, 201, 3],
  ["/v1/cards/opening-balance", { id: "typed", stamps: 4 }, 201, 5],
  ["/v1/cards/lookup", {}, 200, 1],
])("with knownOnly, %s refuses a mistyped code and then takes the right one", async (path, body, status, stamps) => {
  const { tablet } = await world.openShop();
  await tablet.ok("POST", "/v1/visits", { id: "first", memberCode: "M123456" });
  const send = (memberCode) => tablet("POST", path, { ...body, memberCode, knownOnly: true });
  expect(await send("M123465")).toMatchObject({ status: 404, body: { code: "unknown-member" } });
  expect(await world.app.db.customer.count()).toBe(1);
  expect(await send("M123456")).toMatchObject({ status, body: { card: { stamps } } });
  expect(await send("M123456")).toMatchObject({ status: 200, body: { card: { stamps } } });
});
