import { expect, test } from "vitest";
import { ACCOUNT, API_KEY, SAMPLE_URL, SERVICE } from "../support/fake-twilio.js";
import { useWorld } from "../support/world.js";

const world = useWorld((url) => ({ PUBLIC_URL: url }));

async function shopWith(sender) {
  const shop = await world.openShop();
  await shop.owner.ok("PUT", "/v1/store/sender", { ...ACCOUNT, ...sender });
  return shop;
}

const examine = async (shop) => (await shop.owner.ok("GET", "/v1/store/doctor")).find(({ id }) => id === "public-url");
const webhookOf = (shop) => `${world.url}/twilio/${shop.id}/inbound#rc=3&rp=all`;

test("with a public address, the doctor points a number at the webhook", async () => {
  world.twilio.numbers[ACCOUNT.from].smsUrl = SAMPLE_URL;
  const shop = await shopWith();
  expect(await examine(shop)).toMatchObject({ code: "webhook", subject: webhookOf(shop), canFix: true });
  await shop.owner.ok("POST", "/v1/store/doctor/fix", { code: "webhook" });
  expect([world.twilio.numbers[ACCOUNT.from].smsUrl, (await examine(shop)).code]).toEqual([
    webhookOf(shop),
    "webhook-set",
  ]);
});

test("and a service too, but not one that has a URL of the owner's", async () => {
  const service = Object.assign(world.twilio.services[SERVICE], { defersToNumber: false });
  const shop = await shopWith({ from: SERVICE });
  await shop.owner.ok("POST", "/v1/store/doctor/fix", { code: "service-discards" });
  expect(service.inboundUrl).toBe(webhookOf(shop));
  service.inboundUrl = "https://example.com/own";
  await shop.owner.ok("POST", "/v1/store/doctor/fix", { code: "webhook" });
  expect([service.inboundUrl, (await examine(shop)).canFix]).toEqual(["https://example.com/own", false]);
});

test("an API key alone cannot check a webhook, and the doctor says so", async () => {
  expect((await examine(await shopWith(API_KEY))).code).toBe("webhook-unsigned");
});
