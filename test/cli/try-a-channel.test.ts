import { expect, test } from "vitest";
import { regulars } from "../support/command.js";
import { ACCOUNT, API_KEY, SAMPLE_URL } from "../support/fake-twilio.js";
import { ADMIN_TOKEN, phone, useWorld } from "../support/world.js";

const world = useWorld();

const run = (args, env) => regulars(args, { REGULARS_URL: world.url, REGULARS_ADMIN_TOKEN: ADMIN_TOKEN, ...env });

async function openShop(sender = {}) {
  const shop = await world.openShop({ settings: { ownerPhone: phone(9), monthlyBudget: 10 } });
  await shop.owner.ok("PUT", "/v1/store/sender", { ...ACCOUNT, ...sender });
  return shop;
}

test("a send, its status and a reply are tried end to end", async () => {
  await openShop();
  world.twilio.onCreate = ({ to }) => world.twilio.reply(to, "Got it");
  const { code, stdout } = await run(["texts", "try", "sms"]);
  expect([code, stdout.trim().split("\n")]).toEqual([
    0,
    [
      "ok      account The provider accepts the credentials.",
      "ok      send    Twilio took the text to …0110. When it comes, reply with any word but STOP.",
      "ok      status  It was delivered.",
      "ok      reply   Your reply came: Got it",
      "",
      "No step failed.",
    ],
  ]);
});

function failsLater(message) {
  world.twilio.onRead = () => void Object.assign(message, { status: "undelivered", errorCode: 30034 });
}

test.each([
  ["account", "refused the account SID", { authToken: "wrong" }, () => {}],
  ["send", "does not belong to this Twilio account", {}, () => ({ status: 400, code: 21660 })],
  ["status", "A2P 10DLC", {}, failsLater],
  ["reply", "No reply came", {}, () => {}],
])("it says when the %s step fails", async (name, detail, sender, onCreate) => {
  await openShop(sender);
  world.twilio.onCreate = onCreate;
  const { code, stdout } = await run(["texts", "try", "--wait", "0", "--json"]);
  expect([code, JSON.parse(stdout).at(-1)]).toEqual([
    1,
    { name, result: "failed", detail: expect.stringContaining(detail) },
  ]);
});

test("an API key is connected, and the doctor sets its number right only when asked", async () => {
  await world.openShop({ settings: { monthlyBudget: 10 } });
  world.twilio.numbers[ACCOUNT.from].smsUrl = SAMPLE_URL;
  const account = ["--account", ACCOUNT.accountSid, "--from", ACCOUNT.from, "--api-key", API_KEY.apiKeySid];
  expect((await run(["texts", "twilio", ...account], { TWILIO_API_SECRET: API_KEY.authToken })).code).toBe(0);
  expect(await run(["doctor"])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("sample text. (--fix sets this right)"),
  });
  expect([(await run(["doctor", "--fix"])).code, world.twilio.numbers[ACCOUNT.from].smsUrl]).toEqual([0, ""]);
});

test("LINE is connected and given its budget by one command", async () => {
  await world.openShop();
  const { channelAccessToken, channelSecret } = world.line.bot();
  const secrets = { LINE_ACCESS_TOKEN: channelAccessToken, LINE_CHANNEL_SECRET: channelSecret };
  expect((await run(["texts", "line", "--connect"])).stderr).toContain("LINE_ACCESS_TOKEN");
  const { code, stdout } = await run(["texts", "line", "--connect", "--budget", "150"], secrets);
  expect([code, stdout]).toEqual([0, expect.stringContaining("0 of its 150 messages")]);
  expect(stdout).toContain("https://line.me/R/ti/p/%40shop0");
});
