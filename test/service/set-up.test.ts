import { expect, test } from "vitest";
import { MS_PER_DAY } from "../../src/model/day.js";
import { createDemoStore } from "../../src/operations/demo/demo-store.js";
import { issueLink } from "../../src/stores/staff/sign-in-links.js";
import { PASSWORD, PIN, signedIn, withCookie } from "../support/counter.js";
import { useWorld, ZONE } from "../support/world.js";

const world = useWorld();

const store = { name: "Corner Cafe", zone: ZONE, country: "US" };
const owner = { name: "Owner", login: "Owner@Example.com", password: PASSWORD, pin: PIN };

const post = (path, body) => world.as()("POST", path, body);
const tokenIn = (path) => path.split("#")[1];
const setUpToken = async () => tokenIn(await issueLink(world.app, { purpose: "setup" }));
const linkFor = async (shop, body = {}) => tokenIn((await shop.owner.ok("POST", "/v1/sign-in-links", body)).path);

test("the set-up link makes one store and signs its owner in, and takes every other such link with it", async () => {
  const [token, fromEarlierStart] = [await setUpToken(), await setUpToken()];
  expect(await world.as().ok("GET", "/v1/setup")).toEqual({ needed: true });
  expect((await post("/v1/setup", { token: "setup_guess", store, owner })).status).toBe(404);

  const answers = await Promise.all(
    [token, token, fromEarlierStart].map((one, index) =>
      post("/v1/setup", { token: one, store, owner: { ...owner, login: `Owner${index}` } }),
    ),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 404, 404]);
  const browser = withCookie(
    world,
    answers.find(({ status }) => status === 200),
  );
  expect(await browser.ok("GET", "/v1/session")).toMatchObject({ role: "owner", store: { ...store, demo: false } });
  expect(await browser.ok("GET", "/v1/branches")).toMatchObject([{ tablets: [] }]);
  expect(await world.app.db.store.count()).toBe(1);
  expect(await world.as().ok("GET", "/v1/setup")).toEqual({ needed: false });
});

test.each([
  [{ store: { ...store, zone: "Middle/Earth" } }, "Middle/Earth is not a time zone"],
  [{ owner: { ...owner, password: "short" } }, "at least 10 characters"],
  [{ owner: { ...owner, pin: "12" } }, "must be 4 digits"],
])("a mistyped form does not use the link up: %#", async (fault, message) => {
  const token = await setUpToken();
  expect((await post("/v1/setup", { token, store, owner, ...fault })).body.detail).toContain(message);
  expect(await world.app.db.store.count()).toBe(0);
  expect((await post("/v1/setup", { token, store, owner })).status).toBe(200);
});

test("a look at the demo leaves the link good, and the real shop then takes the demo's place", async () => {
  const token = await setUpToken();
  const looks = await Promise.all([1, 2].map(() => post("/v1/setup/demo", { token, language: "ja" })));
  expect(looks[0].body).toMatchObject({ account: null, store: { demo: true, language: "ja" } });
  expect(looks[1].body).toEqual(looks[0].body);
  expect(await world.as().ok("GET", "/v1/setup")).toEqual({ needed: true });

  await world.stepper.drain();
  await post("/v1/setup", { token, store, owner });
  expect(await world.app.db.store.findMany()).toMatchObject([{ name: store.name }]);
  expect((await withCookie(world, looks[0])("GET", "/v1/session")).status).toBe(401);
});

test("a demo's link opens the demo and makes no shop; a real shop's link opens nothing without a password", async () => {
  const demo = await createDemoStore(world.app, { customers: 20 });
  const token = await linkFor({ owner: world.as(demo.ownerToken) });
  expect((await post("/v1/setup/demo", { token })).body.store.id).toBe(demo.id);
  expect((await post("/v1/setup", { token, store, owner })).status).toBe(404);
  expect((await post("/v1/setup/demo", { token: await linkFor(await world.openShop()) })).status).toBe(404);
});

test("a store from the command line gets its owner by a link, once", async () => {
  const shop = await world.openShop();
  const token = await linkFor(shop);
  expect((await post("/v1/setup/check", { token })).body).toEqual({
    purpose: "owner",
    storeName: store.name,
    login: null,
  });
  expect((await post("/v1/setup/owner", { token, owner })).body).toMatchObject({
    role: "owner",
    store: { id: shop.id },
  });
  expect((await post("/v1/setup/owner", { token, owner: { ...owner, login: "other" } })).body.code).toBe("link-gone");
  expect((await post("/v1/session", { login: " OWNER@example.com", password: PASSWORD })).status).toBe(200);
});

test("a reset link sets a new password once, signs the old browsers out and lifts a lock", async () => {
  const shop = await world.openShop();
  const { call: oldBrowser } = await signedIn(world, shop, "boss", "owner");
  const signIn = async (password) => (await post("/v1/session", { login: "boss", password })).status;
  for (let tries = 0; tries < 10; tries++) await signIn("forgotten");
  expect(await signIn(PASSWORD)).toBe(429);

  const token = await linkFor(shop);
  expect((await post("/v1/setup/check", { token })).body).toMatchObject({ purpose: "password", login: "boss" });
  expect((await post("/v1/setup/password", { token, password: "a new password" })).status).toBe(200);
  expect((await post("/v1/setup/password", { token, password: "a third password" })).status).toBe(404);
  expect((await oldBrowser("GET", "/v1/session")).status).toBe(401);
  expect([await signIn(PASSWORD), await signIn("a new password")]).toEqual([401, 200]);

  const late = await linkFor(shop, { login: "boss" });
  world.clock.set(world.clock.now() + MS_PER_DAY);
  expect((await post("/v1/setup/check", { token: late })).status).toBe(404);
});

test("the set-up link lapses once a store is made another way", async () => {
  const token = await setUpToken();
  await world.openShop();
  expect((await post("/v1/setup", { token, store, owner })).body.code).toBe("link-gone");
});
