import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { FRIDAYS } from "./calendar.js";
import { lineAccount } from "./fake-line.js";

/** Gives a shop a LINE account whose webhook is set. The world needs a PUBLIC_URL. */
export async function connectLine(world, shop) {
  const bot = world.line.bot();
  bot.webhook = (await shop.owner.ok("PUT", "/v1/store/line", lineAccount())).account.webhookUrl;
  const hears = async (...events) => {
    expect(await bot.deliver(events)).toBe(200);
    await world.stepper.drain();
  };
  const member = async (user) => {
    const { id } = await world.app.db.customer.findFirstOrThrow({ where: { chat: { endsWith: user } } });
    return shop.owner.ok("GET", `/v1/customers/${id}`);
  };
  return {
    ...shop,
    bot,
    hears,
    member,
    /** They add the shop, and agree. */
    async join(user) {
      await hears(bot.follows(user));
      await hears(bot.taps(user));
      return member(user);
    },
    async comesOnFridays({ code: memberCode }) {
      const visits = FRIDAYS.map((at) => ({ id: randomUUID(), memberCode, at }));
      await shop.tablet.ok("POST", "/v1/visits/batch", { visits });
      await world.stepper.drain();
    },
  };
}
