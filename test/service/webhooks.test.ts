import { createHmac } from "node:crypto";
import { expect, test } from "vitest";
import { recordProgress } from "../../src/messaging/outcome.js";
import { changeStore } from "../../src/stores/store.js";
import { ACCOUNT, API_KEY } from "../support/fake-twilio.js";
import { phone, useWorld, wallClock } from "../support/world.js";

// The server hears plain HTTP on loopback, as it would behind an HTTPS proxy at this address.
const PUBLIC_URL = "https://stamps.example.com";
const world = useWorld({ PUBLIC_URL });

let replies = 0;

async function callWebhook(url, form, authToken = ACCOUNT.authToken, sharedKeyHash = null) {
  const [signedUrl] = url.split("#");
  const signed = signedUrl + Object.entries(form).sort().flat().join("");
  const headers = {
    "x-twilio-signature": createHmac(sharedKeyHash ?? "sha1", authToken)
      .update(signed)
      .digest("base64"),
    ...(sharedKeyHash && {
      "x-twilio-webhooks-signature-settings": `key=webhooks_sharedkey_1,algorithm=HMAC_${sharedKeyHash.toUpperCase()}`,
    }),
  };
  const response = await fetch(signedUrl.replace(PUBLIC_URL, world.url), {
    method: "POST",
    headers,
    body: new URLSearchParams(form),
  });
  return response.status;
}

const reply = (shop, From, Body, form, ...signing) =>
  callWebhook(
    `${PUBLIC_URL}/twilio/${shop.id}/inbound`,
    { MessageSid: `SM${replies++}`, From, To: ACCOUNT.from, Body, ...form },
    ...signing,
  );
const report = ({ callback, sid }, MessageStatus, form) =>
  callWebhook(callback, { MessageSid: sid, MessageStatus, ...form });

/** Goes live without the doctor, who would call the public address. */
async function liveShop(details, numbers = [phone(0)], sender = {}) {
  const shop = await world.openShop({ ...details, settings: { monthlyBudget: 100 } });
  await shop.owner.ok("PUT", "/v1/store/sender", { ...ACCOUNT, ...sender });
  await changeStore(world.app, shop.id, { live: true });
  await shop.regulars(numbers);
  return shop;
}

const consent = async (shop, number = phone(0)) => (await shop.customer(number)).consent;

test("a signed webhook is accepted behind a proxy, and a wrong signature gets 403", async () => {
  const shop = await liveShop();
  expect(await reply(shop, phone(0), "STOP", {}, "another-token")).toBe(403);
  expect(await consent(shop)).toBe("given");
  expect(await reply(shop, phone(0), "STOP")).toBe(200);
  expect((await shop.customer(phone(0))).consentLedger[0]).toMatchObject({
    action: "withdrawn",
    source: "reply",
    wording: "STOP",
  });
});

test.each(["Stop please", "opt out", "退訂", "配信停止"])(
  "%s opts out of every store with that sender, and no other",
  async (words) => {
    const shops = [await liveShop(), await liveShop(), await liveShop({}, [phone(0)], { from: "+12025550199" })];
    await reply(shops[0], phone(0), words);
    expect(await Promise.all(shops.map((shop) => consent(shop)))).toEqual(["withdrawn", "withdrawn", "given"]);
    await world.runTo("2026-05-07 12:00");
    expect(world.twilio.sent.map(({ from }) => from)).toEqual(["+12025550199"]);
  },
);

test("a store that only names another's sender cannot opt its customers out", async () => {
  const [shop, impostor] = [await liveShop(), await liveShop({}, [phone(0)], { authToken: "a-guess" })];
  expect(await reply(impostor, phone(0), "STOP", {}, "a-guess")).toBe(200);
  expect(await consent(shop)).toBe("given");
});

test("START lifts an opt-out, and a repeat of an old START does not", async () => {
  const shop = await liveShop();
  await reply(shop, phone(0), "STOP");
  await reply(shop, phone(0), "yes", { OptOutType: "START" });
  expect(await consent(shop)).toBe("withdrawn");
  await reply(shop, phone(0), "Start", { MessageSid: "SMstart" });
  expect(await consent(shop)).toBe("given");
  await reply(shop, phone(0), "STOP");
  await reply(shop, phone(0), "Start", { MessageSid: "SMstart" });
  expect(await consent(shop)).toBe("withdrawn");
});

test("HELP is answered once, in hours, unless Twilio has; other replies reach the owner", async () => {
  const shop = await liveShop({}, [phone(0), phone(1)]);
  await reply(shop, phone(1), "HELP");
  for (const words of ["Who is this?", "help please", "I'll stop by on Friday <b>"]) await reply(shop, phone(0), words);
  await world.runTo("2026-05-02 17:00");
  expect(world.twilio.sent.map(({ to, body, at }) => [to, wallClock(at), body])).toEqual([
    [
      phone(0),
      "2026-05-02 10:00",
      "Corner Cafe: These are reminders from your stamp card. For help, ask in the shop. Reply STOP to opt out.",
    ],
  ]);
  expect(await shop.owner.ok("GET", "/v1/replies")).toContainEqual(
    expect.objectContaining({ body: "I'll stop by on Friday <b>", intent: "other" }),
  );
});

test("delivered before sent, twice, and before the create call returns, is delivered", async () => {
  const shop = await liveShop();
  world.twilio.onCreate = async (message) => void (await report(message, "delivered"));
  await world.runTo("2026-05-07 10:00");
  const [message] = world.twilio.sent;
  expect(message.callback).toMatch(/#rc=3&rp=all$/);
  for (const status of ["sent", "delivered", "queued"]) expect(await report(message, status)).toBe(204);
  expect(await shop.outbox()).toMatchObject([{ status: "delivered" }]);
});

test("of news that shares a commit, each text keeps its furthest, and only its own store's counts", async () => {
  world.twilio.delivers = false;
  const { app } = world;
  const [shop, other] = [await liveShop({}, [phone(0), phone(1)]), await world.openShop()];
  await world.runTo("2026-05-07 12:00");
  await app.db.customer.updateMany({ data: { failedTexts: 2 } });
  const texts = { orderBy: { address: "asc" }, include: { customer: true } };
  const [first, second] = await app.db.message.findMany(texts);
  const news = [
    [shop, first, "delivered"],
    [shop, first, "sent"],
    [other, second, "delivered"],
    [shop, second, "sent"],
  ];
  await Promise.all(
    news.map(([store, { id, sid }, status]) =>
      recordProgress(app, { id, storeId: store.id, sid, status, dueAt: null }),
    ),
  );
  expect((await app.db.message.findMany(texts)).map(({ status, customer }) => [status, customer.failedTexts])).toEqual([
    ["delivered", 0],
    ["sent", 2],
  ]);
});

test("a callback settles an unknown text, and can bring an opt-out", async () => {
  const shop = await liveShop();
  world.twilio.onCreate = () => ({ hangUp: true, accept: true });
  await world.runTo("2026-05-07 10:00");
  await report(world.twilio.sent[0], "failed", { ErrorCode: "21610" });
  expect([await shop.outbox(), await consent(shop)]).toMatchObject([[{ status: "failed" }], "withdrawn"]);
});

test("in Taiwan a text carries a link, which changes nothing until the person confirms", async () => {
  const number = "+886912345678";
  const shop = await liveShop({ name: "<b>角落</b>", zone: "Asia/Taipei", country: "TW" }, [number]);
  await world.runTo("2026-05-07 12:00", "Asia/Taipei");
  const [, path] = /^<b>角落<\/b>：.+退訂 https:\/\/stamps\.example\.com(\/u\/\w{13,18})$/.exec(
    world.twilio.sent[0].body,
  );
  const page = await world.as().ok("GET", path);
  expect(page).toContain("要停止接收&lt;b&gt;角落&lt;/b&gt;的簡訊嗎？");
  const forged = path.slice(0, -1) + (path.endsWith("0") ? "1" : "0");
  expect((await world.as()("POST", forged)).status).toBe(404);
  expect(await consent(shop, number)).toBe("given");
  await fetch(world.url + path, { method: "POST", body: new URLSearchParams() });
  expect(await consent(shop, number)).toBe("withdrawn");
});

test("a STOP that came while a sister store held the old token reaches it once it has the new", async () => {
  const [shop, sister] = [await liveShop(), await liveShop({}, [phone(0)], { authToken: "the-old-token" })];
  world.clock.set(world.clock.now() + 1000);
  world.twilio.reply(phone(0), "no more texts");
  await reply(shop, phone(0), "no more texts", { MessageSid: world.twilio.inbox[0].sid });
  await sister.owner.ok("PUT", "/v1/store/sender", ACCOUNT);
  await world.runTo("2026-05-07 12:00");
  expect([await consent(sister), world.twilio.calls]).toEqual(["withdrawn", 0]);
});

test.each([
  [{ webhookSecret: "shared" }, ["shared", "sha256"], 200],
  [{ webhookSecret: "shared" }, ["shared", "sha1"], 200],
  [{ webhookSecret: "shared" }, [ACCOUNT.authToken], 200],
  [{ webhookSecret: "shared" }, [ACCOUNT.authToken, "sha256"], 403],
  [{ webhookSecret: "shared" }, ["shared", "md5"], 403],
  [{}, [ACCOUNT.authToken, "sha256"], 403],
  [{ ...API_KEY, webhookSecret: ACCOUNT.authToken }, [ACCOUNT.authToken], 200],
  [API_KEY, [API_KEY.authToken], 403],
  [API_KEY, [""], 403],
])("with the sender %j, a webhook signed with %j gets %i", async (sender, signing, status) => {
  const shop = await liveShop({}, [], sender);
  expect(await reply(shop, phone(0), "Hello", {}, ...signing)).toBe(status);
});

test("a webhook's secret is stored encrypted, and is not shown", async () => {
  const shop = await liveShop({}, [], { webhookSecret: "a-shared-secret" });
  expect(JSON.stringify([await world.app.db.sender.findMany(), await shop.owner.ok("GET", "/v1/store")])).not.toContain(
    "a-shared-secret",
  );
});
