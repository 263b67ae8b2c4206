import { createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { afterEach, beforeAll, expect, onTestFinished, test } from "vitest";
import { storesSharingSender } from "../../src/messaging/channels/twilio/sender.js";
import { LOST_SECRETS, sealStoredSecrets } from "../../src/platform/secrets/sealed-fields.js";
import { Secrets } from "../../src/platform/secrets/secrets.js";
import { getStore } from "../../src/stores/store.js";
import { allRows, backUp, restore } from "../support/backups.js";
import { ACCOUNT } from "../support/fake-twilio.js";
import { LOGIN, startMailServer } from "../support/mail-server.js";
import { phone, useWorld } from "../support/world.js";

const world = useWorld((url) => ({ PUBLIC_URL: url }));

const [KEY, OTHER_KEY] = ["a", "b"].map((letter) => letter.repeat(32));

/** As a start with these keys does. */
async function startWith(...keys) {
  world.app.secrets = new Secrets(keys);
  await world.app.db.store.updateMany({ data: { revision: { increment: 1 } } });
  return world.app.db.$transaction((tx) => sealStoredSecrets(world.app.secrets, tx));
}

beforeAll(() => startWith(KEY));
afterEach(() => startWith(KEY));

async function liveShop() {
  const mailbox = await startMailServer({ tls: "starttls" });
  onTestFinished(mailbox.close);
  const shop = await world.openShop({ settings: { ownerEmail: "owner@example.com", ownerPhone: phone(9) } });
  await shop.goLive();
  await shop.regulars([phone(0), phone(1)]);
  const mail = { ...mailbox.settings, ...LOGIN };
  await shop.owner.ok("PUT", "/v1/store/mail", mail);
  return { ...shop, mail, view: () => shop.owner.ok("GET", "/v1/store") };
}

async function secretsOf({ id }) {
  const { sender, row } = await getStore(world.app, id);
  return [sender.authToken, row.mail.password];
}

const SECRETS = [ACCOUNT.authToken, LOGIN.password];

async function expectSealed(shop) {
  const backup = gunzipSync(readFileSync(await backUp(world))).toString();
  expect(backup).toContain(ACCOUNT.accountSid);
  for (const secret of [...SECRETS, KEY, OTHER_KEY]) expect(backup).not.toContain(secret);
  expect(await secretsOf(shop)).toEqual(SECRETS);
}

test("a backup holds neither the secrets nor the key", async () => {
  await expectSealed(await liveShop());
});

test.each(["at the start", "by a restore"])("secrets in the clear are sealed %s, once", async (when) => {
  const shop = await liveShop();
  await world.app.db.store.updateMany({ data: { mail: shop.mail } });
  await world.app.db.sender.updateMany({ data: { authToken: ACCOUNT.authToken } });
  if (when === "by a restore") await restore(world.app, await backUp(world));
  else expect(await startWith(KEY)).toBe(1);
  await expectSealed(shop);
  expect(await startWith(KEY)).toBe(0);
});

test("a new key takes over from one that is still at hand", async () => {
  const shop = await liveShop();
  await startWith(OTHER_KEY, KEY);
  await startWith(OTHER_KEY);
  await expectSealed(shop);
});

test("without the key nothing is sent, everything says why, and entering the secrets again mends it", async () => {
  const [shop, sister] = [await liveShop(), await world.openShop()];
  await sister.owner.ok("PUT", "/v1/store/sender", ACCOUNT);
  await startWith(OTHER_KEY);
  world.twilio.reply(phone(1), "no more texts");
  // A call with a wrong token would be refused, and give the pause another reason.
  await world.runTo("2026-05-07 11:00");

  expect(await shop.view()).toMatchObject({
    lostSecrets: ["sender", "mail"],
    pausedReason: expect.stringContaining(LOST_SECRETS.sender),
    canMail: false,
    sender: { from: ACCOUNT.from },
    mail: { user: LOGIN.user },
  });
  expect(await shop.owner.ok("GET", "/v1/store/doctor")).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ status: "blocks", code: "token-lost" }),
      expect.objectContaining({ status: "advice", code: "mail-password-lost" }),
    ]),
  );
  expect(await shop.owner("POST", "/v1/digests/current/mail")).toMatchObject({
    status: 409,
    body: { detail: LOST_SECRETS.mail },
  });
  expect(await shop.owner.ok("POST", "/v1/store/test-text")).toMatchObject({
    status: "unsent",
    reason: LOST_SECRETS.sender,
  });
  expect([world.twilio.calls, (await shop.view()).segmentsThisMonth]).toEqual([0, 0]);

  await shop.owner.ok("PUT", "/v1/store/sender", ACCOUNT);
  expect((await shop.owner.ok("PUT", "/v1/store/mail", shop.mail)).lostSecrets).toEqual([]);
  expect(await storesSharingSender(world.app.db, await getStore(world.app, shop.id))).toContain(sister.id);
  await shop.owner.ok("PUT", "/v1/store/paused", { paused: false });
  await world.runTo("2026-05-08 17:00");
  expect(world.twilio.sent.map(({ to }) => to)).toEqual([phone(0)]);
  await expectSealed(shop);
});

test("without the key no webhook is believed, whatever signed it", async () => {
  const shop = await liveShop();
  const url = `${world.url}/twilio/${shop.id}/inbound`;
  const form = { Body: "hello", From: phone(0), MessageSid: "SM1", To: ACCOUNT.from };
  const statusWith = async (token) => {
    const signed = url + Object.entries(form).flat().join("");
    const headers = { "x-twilio-signature": createHmac("sha1", token).update(signed).digest("base64") };
    return (await fetch(url, { method: "POST", headers, body: new URLSearchParams(form) })).status;
  };
  expect(await statusWith(ACCOUNT.authToken)).toBe(200);
  await startWith(OTHER_KEY);
  const { authToken: sealed } = await world.app.db.sender.findFirst();
  expect([await statusWith(""), await statusWith(sealed)]).toEqual([403, 403]);
});

test("a restore without the key loses nothing else, and the key still works when it is found", async () => {
  const shop = await liveShop();
  const before = await allRows(world.app, ["Store", "Usage"]);
  const path = await backUp(world);
  await world.app.db.store.deleteMany();
  await startWith(OTHER_KEY);

  expect((await restore(world.app, path)).stores).toMatchObject([{ customers: 2, lostSecrets: ["sender", "mail"] }]);
  expect(await allRows(world.app, ["Store", "Usage"])).toEqual(before);
  expect((await shop.view()).pausedReason).toContain(`${LOST_SECRETS.sender} ${LOST_SECRETS.mail}`);

  await startWith(OTHER_KEY, KEY);
  await expectSealed(shop);
});
