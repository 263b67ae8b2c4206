import { expect, test } from "vitest";
import { MS_PER_DAY } from "../../src/model/day.js";
import { MINUTE } from "../../src/platform/clock.js";
import { PASSWORD, PIN, signedIn, withCookie } from "../support/counter.js";
import { useWorld } from "../support/world.js";

const world = useWorld();

const signIn = (login, password = PASSWORD, headers = {}) =>
  world.as(undefined, headers)("POST", "/v1/session", { login, password });
const wait = (time) => world.clock.set(world.clock.now() + time);
const statusOf = async (browser) => (await browser("GET", "/v1/session")).status;

test("the cookie is out of scripts' reach, and is marked Secure only where there is HTTPS", async () => {
  const { answer } = await signedIn(world, await world.openShop(), "barista");
  expect(answer.headers.get("set-cookie")).toMatch(/; Max-Age=2592000; Path=\/; HttpOnly; SameSite=Lax$/);
  const proxied = await signIn("barista", PASSWORD, {
    origin: "https://stamps.example",
    "sec-fetch-site": "same-origin",
  });
  expect(proxied.headers.get("set-cookie")).toMatch(/; Secure/);

  const token = /=(.*?);/.exec(answer.headers.get("set-cookie"))[1];
  const stored = JSON.stringify([await world.app.db.session.findMany(), await world.app.db.account.findMany()]);
  expect(stored).toContain("$argon2id$");
  for (const secret of [token, PASSWORD]) expect(stored).not.toContain(secret);
});

test.each([
  [() => ({ origin: world.url }), 200],
  [() => ({ origin: "http://127.0.0.1:1" }), 403],
  [() => ({ origin: "null" }), 403],
  [() => ({ "sec-fetch-site": "same-site" }), 403],
  [() => ({ "sec-fetch-site": "cross-site" }), 403],
])("only our own pages may sign in or change something: %s", async (headers, status) => {
  const { answer } = await signedIn(world, await world.openShop(), "boss", "owner");
  expect((await signIn("boss", PASSWORD, headers())).status).toBe(status);
  expect((await withCookie(world, answer, headers())("PATCH", "/v1/store", { name: "New" })).status).toBe(status);
});

test("a session lasts 30 days from its last use, and ends on signing out", async () => {
  const { call } = await signedIn(world, await world.openShop(), "barista");
  const other = withCookie(world, await signIn("barista"));
  wait(29 * MS_PER_DAY);
  expect(await statusOf(call)).toBe(200);
  wait(29 * MS_PER_DAY);
  expect([await statusOf(call), await statusOf(other)]).toEqual([200, 401]);
  await call.ok("DELETE", "/v1/session");
  expect(await statusOf(call)).toBe(401);
});

test("a wrong password and an unknown login get the same answer", async () => {
  await signedIn(world, await world.openShop(), "barista");
  const { body } = await signIn("barista", "wrong");
  expect(body).toMatchObject({ status: 401, code: "wrong-sign-in" });
  expect((await signIn("nobody")).body).toEqual(body);
});

test("ten wrong passwords lock that login for 15 minutes, even if they come at once; right ones never do", async () => {
  const shop = await world.openShop();
  await signedIn(world, shop, "barista");
  for (let times = 0; times < 11; times++) expect((await signIn("barista")).status).toBe(200);
  const answers = await Promise.all(Array.from({ length: 14 }, () => signIn("barista", "wrong")));
  expect(answers.map(({ status }) => status).sort()).toEqual([...Array(10).fill(401), ...Array(4).fill(429)]);
  expect((await signedIn(world, shop, "baker")).answer.status).toBe(200);
  wait(14 * MINUTE);
  expect((await signIn("barista")).body.detail).toBe("Too many wrong tries. Try again in 1 minute.");
  wait(MINUTE);
  expect((await signIn("barista")).status).toBe(200);
});

test("one address gets fifty wrong tries over all logins", async () => {
  for (let index = 0; index < 50; index++) expect((await signIn(`name ${index}`)).status).toBe(401);
  expect((await signIn("one more")).status).toBe(429);
});

test("changing one's password needs the old one, and signs the other browsers out", async () => {
  const { call } = await signedIn(world, await world.openShop(), "barista");
  const other = withCookie(world, await signIn("barista"));
  const change = (current) => call("PUT", "/v1/session/password", { current, password: "oat milk 123" });
  expect((await change("wrong")).body.code).toBe("wrong-password");
  expect((await change(PASSWORD)).status).toBe(204);
  expect([await statusOf(call), await statusOf(other)]).toEqual([200, 401]);
  expect((await signIn("ｂａｒｉｓｔａ", "oat milk １２３")).status).toBe(200);
});

test("a change of role, the loss of a login and a removal all take effect at once", async () => {
  const shop = await world.openShop();
  const [first, second] = [
    await signedIn(world, shop, "first", "owner"),
    await signedIn(world, shop, "second", "owner"),
  ];
  await first.call.ok("PATCH", `/v1/accounts/${second.id}`, { role: "staff" });
  expect((await second.call("GET", "/v1/store")).status).toBe(403);
  await first.call.ok("PATCH", `/v1/accounts/${second.id}`, { login: null });
  expect(await statusOf(second.call)).toBe(401);
  const third = await signedIn(world, shop, "third");
  await first.call.ok("DELETE", `/v1/accounts/${third.id}`);
  expect([await statusOf(third.call), (await signIn("third")).status]).toEqual([401, 401]);
});

test("a store keeps an owner who can sign in, and no login or PIN is given twice", async () => {
  const shop = await world.openShop();
  const { id } = await signedIn(world, shop, "boss", "owner");
  await shop.owner.ok("PATCH", `/v1/accounts/${id}`, { pin: PIN });
  for (const [method, path, body, code] of [
    ["DELETE", `/${id}`, undefined, "last-owner"],
    ["PATCH", `/${id}`, { role: "staff" }, "last-owner"],
    ["PATCH", `/${id}`, { login: null }, "login-needs-password"],
    ["POST", "", { name: "New", login: "new" }, "login-needs-password"],
    ["POST", "", { name: "New", login: "BOSS", password: PASSWORD }, "login-taken"],
    ["POST", "", { name: "New", pin: PIN }, "pin-taken"],
  ]) {
    expect((await shop.owner(method, `/v1/accounts${path}`, body)).body.code).toBe(code);
  }
  expect(await shop.owner.ok("GET", "/v1/accounts")).toEqual([
    { id, name: "boss", role: "owner", login: "boss", hasPin: true },
  ]);
});
